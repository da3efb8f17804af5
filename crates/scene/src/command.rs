use std::fmt;

use oneiro_kernel::Id;
use oneiro_kernel::math::DVec2;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::Action;
use crate::components::Controls;

/// A change to a running world. Keys, the console and replays all make these and nothing else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Holds controls at new values.
    Input(Vec<(Control, f64)>),
    Act(Action),
    /// Sets something down at rest. A driver takes the vehicle along.
    Teleport {
        id: Id,
        to: DVec2,
    },
    /// Breaks something as an impact would.
    Damage(Id),
}

impl Command {
    /// Releases every control.
    pub fn letting_go() -> Self {
        Self::Input(Control::ALL.iter().map(|&control| (control, 0.0)).collect())
    }
}

/// One field of [`Controls`].
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Control {
    Throttle,
    Steer,
    Brake,
    MoveX,
    MoveY,
    Run,
    Jump,
    Boost,
    Climb,
    Charge,
}

impl Control {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn of(self, controls: &mut Controls) -> &mut f64 {
        match self {
            Self::Throttle => &mut controls.throttle,
            Self::Steer => &mut controls.steer,
            Self::Brake => &mut controls.brake,
            Self::MoveX => &mut controls.move_x,
            Self::MoveY => &mut controls.move_y,
            Self::Run => &mut controls.run,
            Self::Jump => &mut controls.jump,
            Self::Boost => &mut controls.boost,
            Self::Climb => &mut controls.climb,
            Self::Charge => &mut controls.charge,
        }
    }
}

/// Why a command changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Refusal {
    /// For programs.
    pub code: &'static str,
    /// For people.
    pub message: String,
}

impl Refusal {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
