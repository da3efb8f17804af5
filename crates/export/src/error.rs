use oneiro_kernel::Id;

use crate::{Camera, Crop, Size};

/// Why a picture cannot be made as it was asked for.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("a picture's width and height are each from 1 to {}", Size::LONGEST_SIDE)]
    Size,
    #[error("the field of view is from {} to {} degrees", Camera::FOV_DEG.start(), Camera::FOV_DEG.end())]
    FieldOfView,
    #[error("the hour is from 0 to 24")]
    Hour,
    #[error(
        "the eye's and the target's coordinates are numbers from -{0} to {0}",
        Camera::FARTHEST
    )]
    Point,
    #[error("the eye is at the target, so it looks in no direction")]
    NoDirection,
    #[error("the eye is under the ground, which is {0:.1} high there")]
    Underground(f64),
    #[error("an area is from {} to {} along each side", Crop::SIDES.start(), Crop::SIDES.end())]
    CropSize,
    #[error("the area is outside the world, which runs from 0,0 to {0},{1}")]
    CropOutside(f64, f64),
    #[error("there is no `world` to draw")]
    NoWorld,
    #[error("there is no object to draw")]
    NoObjects,
    #[error("there is no object `{0}`")]
    UnknownObject(Id),
    #[error("there is no placement or site `{0}`")]
    UnknownPlacement(Id),
}
