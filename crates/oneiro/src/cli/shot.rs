//! `shot`.

use std::io;
use std::path::PathBuf;

use clap::Args;
use oneiro::export::{
    Camera, Error, Picture, Shot, Size, Target, Viewpoint, contact_sheet, object_views,
};
use oneiro::math::DVec3;
use oneiro::space::daylight::Hour;
use oneiro::{Id, PLAYER, Scene, World};
use oneiro_kernel::TICKS_PER_SECOND;
use oneiro_syntax::closest;

use crate::{SourceOptions, Verdict, files, numbers, output};

/// A day of play.
const LAST_TICK: u64 = 24 * 3600 * TICKS_PER_SECOND;

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    source: SourceOptions,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// In pixels, each at most 4096 [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// Draw four views of this object, and not the world
    #[arg(long, value_name = "ID", conflicts_with = "WorldOptions")]
    object: Option<Id>,
    #[command(flatten)]
    world: WorldOptions,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "In a world")]
struct WorldOptions {
    /// Look from here
    #[arg(long, value_name = "X,H,Y", value_parser = point, allow_hyphen_values = true)]
    eye: Option<DVec3>,
    /// Look straight down, without perspective
    #[arg(long, conflicts_with_all = ["eye", "fov"])]
    overhead: bool,
    /// Look at this point
    #[arg(long, value_name = "X,H,Y", value_parser = point, allow_hyphen_values = true)]
    target: Option<DVec3>,
    /// Look at this placement or site, or at `player`
    #[arg(long, value_name = "ID", conflicts_with = "target")]
    at: Option<Id>,
    /// Degrees from the top of the picture to the bottom [default: 48]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    fov: Option<f64>,
    /// The time of day, from 0 to 24 [default: the world's own]
    #[arg(long, allow_negative_numbers = true)]
    hour: Option<f64>,
    /// Run the world for this many ticks first
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=LAST_TICK))]
    tick: Option<u64>,
}

fn point(text: &str) -> Result<DVec3, String> {
    numbers::separated(text, ',', "400,20,300").map(DVec3::from_array)
}

fn size(text: &str) -> Result<Size, String> {
    let [width, height] = numbers::separated(text, 'x', "1280x720")?;
    Size::new(width, height).map_err(|error| error.to_string())
}

pub(crate) fn shot(options: Options) -> io::Result<Verdict> {
    let Options { source, output, size, object, world } = options;
    let compiled = source.project()?.compile()?;
    output::diagnostics(&compiled);
    let Some(scene) = &compiled.scene else { return Ok(Verdict::Failed) };

    let size = size.unwrap_or_default();
    let picture = match object {
        Some(name) => object_views(scene, key_of(&name, scene), size),
        None if scene.stage.is_some() || world != WorldOptions::default() => {
            world.shot(scene, size)
        }
        None if scene.objects.len() == 1 => object_views(scene, &scene.objects.keys()[0], size),
        None => contact_sheet(scene, size).inspect(|_| {
            output::remark(
                "note: these are all the objects; `--object ID` draws four views of one",
            );
        }),
    };
    match picture {
        Ok(picture) => files::write(&output, picture.png()).map(|()| Verdict::Passed),
        Err(error @ Error::NoObjects) => {
            output::error(error);
            Ok(Verdict::Failed)
        }
        Err(error) => Err(io::Error::other(with_advice(&error, scene))),
    }
}

impl WorldOptions {
    fn shot(self, scene: &Scene, size: Size) -> Result<Picture, Error> {
        let mut world = World::new(scene.clone(), 0).ok_or(Error::NoWorld)?;
        (0..self.tick.unwrap_or(0)).for_each(|_| world.step());
        let frame = world.frame();

        let viewpoint = match self.eye {
            Some(eye) => Viewpoint::Eye(eye),
            None if self.overhead => Viewpoint::Overhead,
            None => Viewpoint::Chosen,
        };
        let target = match (self.at, self.target) {
            (Some(id), _) if id == PLAYER => Target::Named(world.store().id(frame.focus).clone()),
            (Some(id), _) => Target::Named(id),
            (None, point) => point.map_or(Target::World, Target::Point),
        };
        let fov_deg = self.fov.unwrap_or(Camera::default().fov_deg);
        let hour = self.hour.or(frame.hour).map_or(Hour::FIXED, Hour);
        let instances = oneiro::instances(&world);
        Shot { camera: Camera { viewpoint, target, fov_deg }, size, hour }.take(scene, &instances)
    }
}

/// An object of a module may go by its own id, if no other has it.
fn key_of<'a>(name: &'a str, scene: &'a Scene) -> &'a str {
    let mut keys = scene.objects.keys().filter(|key| key.rsplit('.').next() == Some(name));
    match (keys.next(), keys.next()) {
        (Some(only), None) => only,
        _ => name,
    }
}

fn with_advice(error: &Error, scene: &Scene) -> String {
    let meant = match (error, &scene.stage) {
        (Error::NoWorld, _) => return format!("{error}; leave out the camera and time options"),
        (Error::UnknownObject(key), _) => {
            let keys = || scene.objects.keys().map(Id::as_str);
            let in_a_module = keys().find(|it| it.rsplit('.').next() == Some(key));
            in_a_module.or_else(|| closest(key, keys()))
        }
        (Error::UnknownPlacement(id), Some(stage)) => {
            let ids = stage.placements.keys().chain(stage.paving.sites.keys());
            closest(id, ids.map(Id::as_str).chain([PLAYER]))
        }
        _ => None,
    };
    meant.map_or(error.to_string(), |meant| format!("{error}; did you mean `{meant}`?"))
}
