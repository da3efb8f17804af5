import { Box3, BufferGeometry, Vector3 } from "three/webgpu";
import type { Placement, Shape } from "../placement";

/** Anything of a model that is lower than this would have grass growing through it. */
const ANKLE_HEIGHT = 2;
/** Narrower things, such as cars, may move off and leave a bare patch. */
const LEAST_WIDTH = 26;

/** A level rectangle under each building, with its porch and its steps. */
export function footprints(placements: readonly Placement[]): BufferGeometry {
  const soles = new Map<Shape, Box3>();
  const corners = placements.flatMap(({ shape, scale, matrix }) => {
    if (Math.min(shape.size.x, shape.size.z) * scale < LEAST_WIDTH) return [];
    const sole = soles.get(shape) ?? soleOf(shape, ANKLE_HEIGHT / scale);
    soles.set(shape, sole);
    const { min, max } = sole;
    if (Math.min(max.x - min.x, max.z - min.z) * scale < LEAST_WIDTH) return [];
    const corner = (x: number, z: number) => new Vector3(x, 0, z).applyMatrix4(matrix);
    const [first, opposite] = [corner(min.x, min.z), corner(max.x, max.z)];
    return [first, corner(min.x, max.z), opposite, first, opposite, corner(max.x, min.z)];
  });
  return new BufferGeometry().setFromPoints(corners);
}

function soleOf({ geometry }: Shape, height: number): Box3 {
  const [sole, point] = [new Box3(), new Vector3()];
  const positions = geometry.getAttribute("position");
  for (let vertex = 0; vertex < positions.count; vertex++) {
    if (positions.getY(vertex) < height)
      sole.expandByPoint(point.fromBufferAttribute(positions, vertex));
  }
  return sole;
}
