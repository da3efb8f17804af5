import { Matrix4, Vector3 } from "three/webgpu";
import { CUTAWAY_BITS } from "../render/models/tables";
import type { Placement } from "../render/placement";

const toLocal = new Matrix4();
const local = new Vector3();

/** The bits of the sides of a building's room that stand between it and the eye. */
export function cutawayFor({ shape: { room }, matrix }: Placement, eye: Vector3): number {
  local.copy(eye).applyMatrix4(toLocal.copy(matrix).invert());
  if (!room || room.containsPoint(local)) return 0;
  const { roof, front, back, left, right } = CUTAWAY_BITS;
  const alongX = local.x < room.min.x ? left : local.x > room.max.x ? right : 0;
  const alongZ = local.z < room.min.z ? front : local.z > room.max.z ? back : 0;
  return roof | alongX | alongZ;
}
