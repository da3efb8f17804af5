//! Triangles to draw. Nothing in the simulation depends on them.

mod ground;
mod object;
mod paint;
mod sheet;
mod structures;
mod survey;

use indexmap::IndexMap;
pub use object::{object_mesh, piece_meshes};
use oneiro_kernel::math::DVec3;
use oneiro_kernel::{Color, Id};
use oneiro_scene::dream::{Material, Style};
use oneiro_scene::{Object, Stage};
use strum::{FromRepr, VariantNames};

use crate::Terrain;

/// Everything of a world that is not a placed object.
pub struct StageMeshes {
    /// The land out to the horizon, and bridge decks.
    pub ground: Mesh,
    /// Lies exactly on the ground. A later triangle covers an earlier one.
    pub paint: Mesh,
    /// Bridge sides and rails, foundations, and the hedge round the world.
    pub structures: Mesh,
    pub water: Mesh,
}

impl StageMeshes {
    pub fn new(stage: &Stage, objects: &IndexMap<Id, Object>) -> Self {
        let terrain = Terrain::new(&stage.land);
        let mut smallest_cell = survey::finest_cell(stage);
        // Paint repeats the triangles beneath it, so many coats on steep land need coarser land.
        let (ground, land, paint) = loop {
            let ground = ground::Ground::new(stage, &terrain, smallest_cell);
            let (land, paint) = (ground.mesh(), paint::paint(&stage.paving, &ground));
            if !(land.is_full() || paint.is_full()) || smallest_cell >= survey::LARGEST_CELL {
                break (ground, land, paint);
            }
            smallest_cell *= 2.0;
        };
        Self {
            ground: land,
            paint,
            structures: structures::structures(stage, objects, &terrain),
            water: ground.water(),
        }
    }
}

/// Vertices, one array for each attribute, and triangles that run counter-clockwise from outside.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub positions: Vec<[f32; 3]>,
    /// Scaled to the range of `i16`, and then which of an object's parts, or which water, it is of.
    pub normals: Vec<[i16; 4]>,
    /// The main colour and the [`Finish`].
    pub colors: Vec<[u8; 4]>,
    /// The second colour and the opacity.
    pub accents: Vec<[u8; 4]>,
    /// Where to sample the finish: in a part's own axes, or the world's. Water's height is its depth.
    pub patterns: Vec<[f32; 3]>,
    /// What it glows with after dusk: black for nothing.
    pub night_colors: Vec<[u8; 3]>,
    pub triangles: Vec<[u32; 3]>,
}

/// How a surface is shaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, VariantNames)]
#[repr(u8)]
#[strum(serialize_all = "snake_case")]
pub enum Finish {
    Toon,
    Grain,
    Glow,
    Stripes,
    Cloth,
    Brick,
    Wood,
    Stone,
    Grass,
    Asphalt,
    Paving,
}

#[derive(Clone, Copy)]
struct Look {
    finish: Finish,
    colors: [Color; 2],
    opacity: u8,
    night: Option<Color>,
}

impl Look {
    const fn new(finish: Finish, color: u32, accent: u32) -> Self {
        Self {
            finish,
            colors: [Color::hex(color), Color::hex(accent)],
            opacity: u8::MAX,
            night: None,
        }
    }

    const fn plain(finish: Finish, color: Color) -> Self {
        Self { finish, colors: [color; 2], opacity: u8::MAX, night: None }
    }

    fn of(material: &Material) -> Self {
        let finish = match material.style {
            Style::Toon => Finish::Toon,
            Style::Grain => Finish::Grain,
            Style::Glow => Finish::Glow,
            Style::Stripes => Finish::Stripes,
            Style::Cloth => Finish::Cloth,
            Style::Brick => Finish::Brick,
            Style::Wood => Finish::Wood,
            Style::Stone => Finish::Stone,
        };
        Self { finish, colors: material.colors, opacity: u8::MAX, night: material.night }
    }
}

impl Mesh {
    /// About 40 MB of vertices.
    const CAPACITY: usize = 1 << 20;

    fn is_full(&self) -> bool {
        self.positions.len() > Self::CAPACITY
    }

    fn next_index(&self) -> u32 {
        self.positions.len() as u32
    }

    fn vertex(&mut self, position: DVec3, normal: DVec3, pattern: DVec3, look: Look) {
        let padded = |Color([red, green, blue]), last| [red, green, blue, last];
        self.positions.push(position.as_vec3().into());
        self.normals.push((normal * f64::from(i16::MAX)).round().extend(0.0).as_i16vec4().into());
        self.colors.push(padded(look.colors[0], look.finish as u8));
        self.accents.push(padded(look.colors[1], look.opacity));
        self.patterns.push(pattern.as_vec3().into());
        self.night_colors.push(look.night.map_or([0; 3], |color| color.0));
    }

    /// Says which part, or which water, the vertices from `first` on belong to.
    fn assign(&mut self, first: u32, owner: usize) {
        self.normals[first as usize..].iter_mut().for_each(|normal| normal[3] = owner as i16);
    }

    /// Adds a convex polygon, from the position and normal of each corner.
    fn polygon(&mut self, corners: impl IntoIterator<Item = (DVec3, DVec3)>, look: Look) {
        let first = self.next_index();
        for (position, normal) in corners {
            self.vertex(position, normal, position, look);
        }
        let fan = (first + 2..self.next_index()).map(|corner| [first, corner - 1, corner]);
        self.triangles.extend(fan);
    }

    fn quad(&mut self, corners: [DVec3; 4], look: Look) {
        let normal =
            (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(DVec3::Y);
        self.polygon(corners.map(|corner| (corner, normal)), look);
    }
}
