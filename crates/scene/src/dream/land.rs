use oneiro_kernel::math::{DVec2, DVec3};
use oneiro_kernel::{Color, Kind};

use super::declare::CommonBounds;

commands! {
    /// Raises the ground. Hills add up, to a height of 320.
    Hill = "hill" [named_in(&["top"]), beside_world(), at_most(16)] {
        /// Its top.
        at: DVec2 [on_map()],
        /// How far it spreads along x and y.
        radius: DVec2 [within(120, 1600)],
        /// Its height.
        height: f64 [within(0, 320)],
    }

    /// Colours the grass, most strongly in the middle.
    Tint = "tint" [named_in(&["top"]), beside_world(), at_most(16)] {
        /// Its middle.
        at: DVec2 [on_map()],
        /// How far it spreads.
        radius: f64 [within(120, 3000)],
        /// The colour.
        color: Color,
    }

    /// A pond or lake, with its banks inside its outline. A world has at most 8, watercourses
    /// included.
    Water = "water" [named_in_world(), beside_world()] {
        /// Its outline, at least 80 across each way.
        points: Vec<DVec2> [on_map(), length(3, 32)],
        /// The height of its surface.
        level: f64 [within(0, 300)],
        /// How far its bed is below that.
        depth: f64 [within(2, 24)],
        /// The width of its banks.
        bank: f64 [within(20, 120)],
        /// Its colour.
        color: Color,
        /// Its current, in units a second.
        flow: DVec2 [plus_or_minus(60)],
        /// How quickly wheels in it take on the current's speed.
        drag: f64 [within(0.5, 6)],
        /// The speed, damping and strength of its waves.
        waves: DVec3 [within(20, 100), within(0.5, 4), within(0, 2)],
    }

    /// A river through 2 to 8 points, each `[x,y,width]`, with a width from 80 to 1200.
    Watercourse = "watercourse" [named_in_world(), block("path"), at_most(8)] {
        /// The height of its surface.
        level: f64 [within(0, 300)],
        /// How far its bed is below that.
        depth: f64 [within(2, 24)],
        /// The width of its banks.
        bank: f64 [within(20, 120)],
        /// Its colour.
        color: Color,
        /// Its current, in units a second.
        flow: DVec2 [plus_or_minus(60)],
        /// Whether its ends are rounded or cut square.
        ends: Ends = Ends::Round,
    }

    /// A straight deck, 80 to 600 long, that meets the ground at both ends.
    Bridge = "bridge" [named_in_world(), beside_world(), at_most(8)] {
        /// One end.
        from: DVec2 [written_as(Kind::Position), in_file(&["junction"]), on_map()],
        /// The other end.
        to: DVec2 [written_as(Kind::Position), in_file(&["junction"]), on_map()],
        /// The deck's width.
        width: f64 [within(64, 240)],
        /// How far it rises in the middle.
        arch: f64 [within(0, 40)],
        /// What it is made of.
        style: BridgeStyle,
        /// Whether solid rails run along both edges.
        rails: bool,
    }
}

choices! {
    Ends { Round, Open }
    BridgeStyle { Timber, Stone }
}
