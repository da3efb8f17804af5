import { type BufferGeometry, DoubleSide, type Intersection, Ray, Vector3 } from "three/webgpu";
import { MeshBVH } from "three-mesh-bvh";
import { isEmpty } from "./geometry";

const trees = new WeakMap<BufferGeometry, MeshBVH>();
const plumb = new Ray(new Vector3(), new Vector3(0, -1, 0));

/** Where a ray first meets a mesh, if it does within `reach`. */
export function raycast(mesh: BufferGeometry, ray: Ray, reach: number): Intersection | undefined {
  if (isEmpty(mesh)) return undefined;
  let tree = trees.get(mesh);
  if (!tree) {
    // Indirect, or it would reorder triangles that are being drawn. Big leaves build quickly.
    tree = new MeshBVH(mesh, { indirect: true, targetLeafSize: 64 });
    trees.set(mesh, tree);
  }
  return tree.raycastFirst(ray, DoubleSide, 0, reach) ?? undefined;
}

/** Where a mesh passes within `reach` above or below a point. */
export function surfaceNear(mesh: BufferGeometry, point: Vector3, reach: number) {
  plumb.origin.copy(point).y += reach;
  return raycast(mesh, plumb, 2 * reach);
}
