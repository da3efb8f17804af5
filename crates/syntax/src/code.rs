use serde::Serialize;
use strum::{Display, EnumIter, IntoStaticStr};

/// The kind of a diagnostic. Each has an entry in `docs/errors.md`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumIter, IntoStaticStr, Serialize,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    // The text.
    Encoding,
    Version,
    Syntax,

    // Statements, one at a time.
    UnknownCommand,
    UnknownField,
    UnknownConstructor,
    UnknownFunction,
    UnknownName,
    UnknownModule,
    Context,
    Id,
    Block,
    MissingField,
    Type,
    Arity,
    Duplicate,
    Cycle,
    Number,
    Range,
    Rule,
    Limit,
    Empty,

    // Objects and programs.
    Humanoid,
    Interior,
    Unused,

    // The whole world.
    OutOfBounds,
    Overlap,
    Spill,
    Bend,
    Bridge,
    NeedsBridge,
    OffRoad,
    OffPavement,
    Unreachable,
    Blocked,
    Wet,
    Aground,
    Distance,
    Proportions,
    Site,
    Doorway,
    Seat,
    Sport,
    NoPath,

    // Warnings.
    NoEffect,
}
