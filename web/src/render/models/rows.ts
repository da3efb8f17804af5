import type { Skeleton } from "../../motion/skeleton";
import type { Part } from "../../protocol";
import { colorOf } from "../colors";
import type { Placement } from "../placement";
import { CUTAWAY_BITS, FIRST_ZONE_BIT, jointTable, partTable, placementTable } from "./tables";

/** Gusts cross the map with this many units between their crests. */
const GUST_LENGTH = 90;

export function writePart(row: number, { joint = -1, hinge, night, cutaway, zone }: Part): void {
  const hiddenBy =
    (cutaway ? CUTAWAY_BITS[cutaway] : 0) + (zone === undefined ? 0 : FIRST_ZONE_BIT << zone);
  const { pivot, axis, drive } = hinge ?? { pivot: [0, 0, 0], axis: [0, 0, 0] };
  const { r, g, b } = colorOf(night ?? [0, 0, 0]);
  partTable.write(row, "pivot", pivot[0], pivot[1], pivot[2], joint + 1);
  partTable.write(row, "axis", axis[0], axis[1], axis[2], hiddenBy);
  partTable.write(row, "night", r, g, b, drive?.type === "swing" ? drive.phase : 0);
  if (drive?.type === "spin") partTable.write(row, "turn", drive.rate);
  if (drive?.type === "roll") partTable.write(row, "turn", 0, drive.rate);
  if (drive?.type === "swing") partTable.write(row, "turn", 0, 0, drive.angle, drive.rate);
}

export function writePlacement(row: number, { pose, scale, cutaway }: Placement, flex = 0): void {
  const { position, rotation, size, travelled, lostZones } = pose;
  const gust = (position.x + 0.6 * position.z) / GUST_LENGTH;
  const hiding = cutaway + FIRST_ZONE_BIT * lostZones;
  placementTable.write(row, "place", position.x, position.y, position.z, scale * size);
  placementTable.write(row, "rotation", rotation.x, rotation.y, rotation.z, rotation.w);
  placementTable.write(row, "state", travelled / scale, hiding, flex, gust);
}

/** A skeleton's first row stays at rest, for the parts that hang from no joint. */
export function writeSkeleton(firstRow: number, { links }: Skeleton): void {
  let row = firstRow;
  for (const { rotation, shift } of links) {
    jointTable.write(++row, "rotation", rotation.x, rotation.y, rotation.z, rotation.w);
    jointTable.write(row, "shift", shift.x, shift.y, shift.z);
  }
}
