import { type BufferGeometry, Group, type Material, Mesh } from "three/webgpu";
import type { MeshLayout, Stage } from "../../protocol";
import { isEmpty, meshGeometry } from "../geometry";
import { casterOf } from "../light/shadows";
import type { Placement } from "../placement";
import { footprints } from "./footprints";
import { Grass } from "./grass";
import { landMaterial, paintMaterial } from "./materials";
import { Survey } from "./survey";
import { describeWaters, waterMaterial } from "./water";

/** The four meshes of a stage that never move, and the grass on them. */
export class Landscape {
  readonly root = new Group();
  readonly caster: Mesh;
  readonly ground: BufferGeometry;
  readonly grass: Grass;
  private readonly meshes: Mesh[] = [];

  constructor(stage: Stage, body: Uint8Array, placements: readonly Placement[]) {
    const add = (layout: MeshLayout, material: Material, renderOrder = 0) => {
      const mesh = new Mesh(meshGeometry(layout, body), material);
      mesh.renderOrder = renderOrder;
      mesh.visible = !isEmpty(mesh.geometry);
      mesh.frustumCulled = false;
      this.meshes.push(mesh);
      this.root.add(mesh);
      return mesh;
    };
    this.ground = add(stage.ground, landMaterial, -2).geometry;
    add(stage.paint, paintMaterial, -1);
    this.caster = casterOf(add(stage.structures, landMaterial));
    add(stage.water, waterMaterial);
    describeWaters(stage.waters);
    const layers = this.meshes.filter((it) => it.visible).map((it) => it.geometry);
    this.grass = new Grass(new Survey(layers, footprints(placements)));
    this.root.add(this.grass.mesh);
  }

  dispose(): void {
    this.grass.dispose();
    this.caster.dispose();
    for (const mesh of this.meshes) {
      mesh.dispose();
      mesh.geometry.dispose();
    }
  }
}
