//! Who may ask for what.

use oneiro_compiler::Bundle;
use oneiro_scene::{Command, Refusal};
use serde::{Deserialize, Serialize};

use crate::Save;

/// Who an order comes from. It is stamped where the order enters, never by the sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Principal {
    /// Whoever started the program: the console, and the file watcher.
    Owner,
    /// Someone in a browser.
    Player,
}

/// Any change from outside.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Command(Command),
    /// Goes on in an edited text.
    Reload(Bundle),
    /// Replaces the world, text and all.
    Load(Box<Save>),
    /// Starts over, with everything as it was written and the clock at 0.
    Restart,
}

impl Principal {
    pub(crate) fn authorise(self, order: &Order) -> Result<(), Refusal> {
        match (self, order) {
            (Self::Owner, _)
            | (
                Self::Player,
                Order::Command(Command::Input(_) | Command::Act(_)) | Order::Restart,
            ) => Ok(()),
            (Self::Player, _) => {
                Err(Refusal::new("forbidden", "a player may only `input`, `act` and `restart`"))
            }
        }
    }
}
