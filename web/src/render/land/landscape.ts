import { type BufferGeometry, Group, type Mesh, type Vector3 } from "three/webgpu";
import type { MeshLayout, Stage, Water } from "../../protocol";
import { type FixtureMaterial, fixture } from "../fixtures";
import { isEmpty, meshGeometry, ownerOf } from "../geometry";
import { casterOf } from "../light/shadows";
import type { Placement } from "../placement";
import { surfaceNear } from "../raycast";
import { footprints } from "./footprints";
import { Grass } from "./grass";
import { landMaterial, paintMaterial } from "./materials";
import { Survey } from "./survey";
import { describeWaters, waterMaterial } from "./water";

/** Someone further than this from the ground stands on something else. */
const SOLE = 1;
/** Nothing that floats lies deeper than this. */
const DEEPEST_KEEL = 6;

/** The four meshes of a stage that never move, and the grass on them. */
export class Landscape {
  readonly root = new Group();
  readonly caster: Mesh;
  readonly ground: BufferGeometry;
  readonly grass: Grass;
  private readonly water: BufferGeometry;
  private readonly meshes: Mesh[] = [];

  constructor(
    private readonly stage: Stage,
    body: Uint8Array,
    placements: readonly Placement[],
  ) {
    const add = (layout: MeshLayout, material: FixtureMaterial, renderOrder = 0) => {
      const mesh = fixture(meshGeometry(layout, body), material);
      mesh.renderOrder = renderOrder;
      mesh.visible = !isEmpty(mesh.geometry);
      this.meshes.push(mesh);
      this.root.add(mesh);
      return mesh;
    };
    this.ground = add(stage.ground, landMaterial, -2).geometry;
    add(stage.paint, paintMaterial, -1);
    this.caster = casterOf(add(stage.structures, landMaterial));
    this.water = add(stage.water, waterMaterial).geometry;
    describeWaters(stage.waters);
    const layers = this.meshes.filter((it) => it.visible).map((it) => it.geometry);
    this.grass = new Grass(new Survey(layers, footprints(placements)));
    this.root.add(this.grass.mesh);
  }

  /** Which way the ground faces at a point that is on it. */
  normalAt(point: Vector3): Vector3 | undefined {
    return surfaceNear(this.ground, point, SOLE)?.face?.normal;
  }

  /** The water whose surface is just over a point. */
  waterOver(point: Vector3): (Water & { level: number }) | undefined {
    const hit = surfaceNear(this.water, point, DEEPEST_KEEL);
    if (!hit?.face || hit.point.y < point.y) return undefined;
    const water = this.stage.waters[ownerOf(this.water, hit.face.a)];
    return water && { ...water, level: hit.point.y };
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
