import { type BufferGeometry, Group, type Material, Mesh } from "three/webgpu";
import type { MeshLayout, Stage } from "../protocol";
import { isEmpty, meshGeometry } from "./geometry";
import { paintMaterial, solidMaterial } from "./materials";
import { SHADOW_LAYER } from "./sun";
import { waterMaterial } from "./water";

/** The four meshes of a stage that never move. */
export class Landscape {
  readonly root = new Group();
  readonly ground: BufferGeometry;
  private readonly meshes: Mesh[] = [];

  constructor(stage: Stage, body: Uint8Array) {
    const add = (layout: MeshLayout, material: Material, renderOrder = 0) => {
      const mesh = new Mesh(meshGeometry(layout, body), material);
      mesh.renderOrder = renderOrder;
      mesh.visible = !isEmpty(mesh.geometry);
      mesh.frustumCulled = false;
      mesh.receiveShadow = true;
      this.meshes.push(mesh);
      this.root.add(mesh);
      return mesh;
    };
    this.ground = add(stage.ground, solidMaterial, -2).geometry;
    add(stage.paint, paintMaterial, -1);
    const structures = add(stage.structures, solidMaterial);
    structures.castShadow = true;
    structures.layers.enable(SHADOW_LAYER);
    add(stage.water, waterMaterial);
  }

  dispose(): void {
    for (const mesh of this.meshes) {
      mesh.dispose();
      mesh.geometry.dispose();
    }
  }
}
