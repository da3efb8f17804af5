import type { Cutaway } from "../../protocol";
import { Table } from "../table";

/**
 * A row for each part of each shape.
 * - `pivot`: a point of its hinge, and one more than its joint.
 * - `axis`: the hinge's direction, and the bits that hide the part.
 * - `turn`: radians for each second and for each unit travelled, and a sway's angle and rate.
 * - `night`: the colour it glows with, and the sway's phase.
 */
export const partTable = new Table(["pivot", "axis", "turn", "night"]);

/**
 * A row for each placement.
 * - `place`: its position and scale.
 * - `rotation`: a quaternion.
 * - `state`: the units it has travelled, the bits that hide its parts, how far its wings bend, and
 *   where it is in the wind's cycle.
 * - `links`: its first rows of parts and of joints, and 1 unless it is at rest.
 */
export const placementTable = new Table(["place", "rotation", "state", "links"]);

/** A row for each joint of each skeleton: a turn and then a shift from rest. Zeros are at rest. */
export const jointTable = new Table(["rotation", "shift"]);

/** For each copy of a shape, the row of the placement that the camera and each cascade draw as it. */
export const slotTable = new Table(["placements"]);

export const CUTAWAY_BITS: Record<Cutaway, number> = {
  roof: 1,
  front: 2,
  back: 4,
  left: 8,
  right: 16,
};

/** The bits of zones follow those of cutaways. */
export const FIRST_ZONE_BIT = 32;
