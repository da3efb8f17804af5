import { type BufferGeometry, Mesh, type NodeBuilder, NodeMaterial } from "three/webgpu";

/**
 * For meshes that never move, and whose tables are never replaced. Before each draw of an ordinary
 * node material three checks every binding; of this one, it checks only the shared uniforms.
 */
export class FixtureMaterial extends NodeMaterial {
  override setupObserver(builder: NodeBuilder) {
    return Object.assign(super.setupObserver(builder), { hasNode: false });
  }
}

export function fixture<Geometry extends BufferGeometry>(
  shape: Geometry,
  material: FixtureMaterial,
) {
  return Object.assign(new Mesh(shape, material), { static: true, frustumCulled: false });
}
