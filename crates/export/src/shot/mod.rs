//! Shaded pictures of a world, and of objects by themselves.

mod camera;
mod framing;
mod studio;

pub use camera::{Camera, Target, Viewpoint};
use glam::{Affine3A, DAffine3, DQuat, DVec3};
use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_scene::{Object, Scene};
use oneiro_space::daylight::Hour;
use oneiro_space::mesh::StageMeshes;
pub use studio::{contact_sheet, object_views};

use crate::render::{LampPool, Lamps, Layer, Light, Model, Piece, Set};
use crate::{Error, Picture, Size};

/// How to picture a world. The default shows all of it, by day.
#[derive(Clone, Debug)]
pub struct Shot {
    pub camera: Camera,
    pub size: Size,
    pub hour: Hour,
}

/// An object where it is at the moment of the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Instance {
    /// What a [`Target`] calls it.
    pub id: Id,
    /// Its key in the scene.
    pub object: Id,
    pub position: DVec3,
    pub rotation: DQuat,
    pub scale: f64,
}

/// An instance, with its object looked up.
struct Placed<'a> {
    instance: &'a Instance,
    object: &'a Object,
    transform: DAffine3,
}

impl Default for Shot {
    fn default() -> Self {
        Self { camera: Camera::default(), size: Size::default(), hour: Hour::FIXED }
    }
}

impl Shot {
    /// Draws a scene's land, and these instances on it.
    pub fn take(&self, scene: &Scene, instances: &[Instance]) -> Result<Picture, Error> {
        let stage = scene.stage.as_ref().ok_or(Error::NoWorld)?;
        if !(0.0..=24.0).contains(&self.hour.0) {
            return Err(Error::Hour);
        }
        let placed: Vec<_> =
            instances.iter().map(|it| Placed::new(it, scene)).collect::<Result<_, _>>()?;
        let (lens, distance) = self.camera.aim(stage, &placed, self.size)?;

        let StageMeshes { ground, paint, structures, water } =
            StageMeshes::new(stage, &scene.objects);
        let [ground, paint, structures, water] =
            [ground, paint, structures, water].map(Model::exact);
        let models: IndexMap<_, _> =
            scene.objects.iter().map(|(id, it)| (id, Model::of(it))).collect();

        let shelter = self.shelter(&placed).map(|it| (&it.instance.id, cut_away(it.object)));
        let shelter = shelter.as_ref().map(|(id, object)| (*id, Model::of(object)));

        let fixed = |model, layer| Piece { model, layer, transform: Affine3A::IDENTITY };
        let mut pieces = vec![
            fixed(&ground, Layer::Ground),
            fixed(&paint, Layer::Paint),
            fixed(&structures, Layer::Solid),
        ];
        pieces.extend(placed.iter().map(|it| Piece {
            model: match &shelter {
                Some((id, opened)) if **id == it.instance.id => opened,
                _ => &models[&it.instance.object],
            },
            layer: Layer::Solid,
            transform: it.transform.as_affine3a(),
        }));
        pieces.push(fixed(&water, Layer::Water));

        let light = Light::at(self.hour).clear_to(distance as f32);
        let lamps = Lamps::new(placed.iter().filter_map(Placed::lamp_pool));
        Ok(Set { pieces, light, lamps }.render(&lens))
    }

    /// The building whose room holds the target, when the camera is chosen and so may be outside.
    fn shelter<'a>(&self, placed: &'a [Placed<'a>]) -> Option<&'a Placed<'a>> {
        let (Target::Named(id), Viewpoint::Chosen | Viewpoint::Overhead) =
            (&self.camera.target, &self.camera.viewpoint)
        else {
            return None;
        };
        let subject = placed.iter().find(|it| it.instance.id == *id)?.instance.position;
        placed.iter().filter(|it| it.instance.id != *id).find(|it| {
            it.object.interior.as_ref().is_some_and(|room| {
                let offset = it.transform.inverse().transform_point3(subject) - room.at;
                offset.abs().cmple(room.size * DVec3::new(0.5, 1.0, 0.5)).all()
            })
        })
    }
}

fn cut_away(building: &Object) -> Object {
    let parts = building.parts.iter().filter(|part| part.cutaway.is_none()).cloned().collect();
    Object { parts, ..building.clone() }
}

fn object<'a>(scene: &'a Scene, key: &str) -> Result<&'a Object, Error> {
    scene.objects.get(key).ok_or_else(|| Error::UnknownObject(key.into()))
}

impl<'a> Placed<'a> {
    fn new(instance: &'a Instance, scene: &'a Scene) -> Result<Self, Error> {
        let &Instance { position, rotation, scale, .. } = instance;
        let transform =
            DAffine3::from_scale_rotation_translation(DVec3::splat(scale), rotation, position);
        Ok(Self { instance, object: object(scene, &instance.object)?, transform })
    }

    fn center(&self) -> DVec3 {
        self.transform.transform_point3(self.object.bounds.center())
    }

    fn corners(&self) -> [DVec3; 8] {
        framing::corners(self.object.bounds).map(|corner| self.transform.transform_point3(corner))
    }

    fn lamp_pool(&self) -> Option<LampPool> {
        self.object.lamp.as_ref().map(|lamp| LampPool {
            lamp: self.transform.transform_point3(lamp.at),
            radius: lamp.radius * self.instance.scale,
            color: lamp.color,
        })
    }
}
