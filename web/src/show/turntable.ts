import { color, Fn } from "three/tsl";
import {
  CircleGeometry,
  CylinderGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  NodeMaterial,
  Object3D,
  Vector3,
} from "three/webgpu";
import type { Subject } from "../camera/rig";
import { Label } from "../hud/label";
import { Pose } from "../motion/pose";
import type { LoadedScenery } from "../net/scenery";
import type { Model } from "../protocol";
import { FIXED_HOUR } from "../render/light/daylight";
import { shade } from "../render/light/shade";
import { casterOf } from "../render/light/shadows";
import { Instances } from "../render/models/instances";
import { Placement, Shape } from "../render/placement";
import { settings } from "../settings";
import { UNITS_PER_METRE } from "../units";
import type { Show, View } from "./show";

/** Every model is scaled to this radius, so that a loaf shows as well as a tower. */
const MODEL_RADIUS = 50;
const PLATE_RADIUS = 54;
const PLATE_HEIGHT = 4;
const COLUMN_SPACING = 135;
const ROW_SPACING = 220;
const RADIANS_PER_SECOND = 0.45;

const plain = (hex: string) =>
  Object.assign(new NodeMaterial(), { colorNode: Fn(() => shade(color(hex).rgb))() });
const floorMaterial = plain("#a89f8f");
const plateMaterial = plain("#cfc8ba");
const pose = new Pose();

interface Exhibit {
  placement: Placement;
  /** The top of its plate. */
  spot: Vector3;
  /** The point of the model that rests there, scaled. */
  foot: Vector3;
  label: Label;
}

/** The models of a file without a world, turning on a grid of plates. */
export class Turntable implements Show {
  readonly root = new Group();
  readonly casters = new Group();
  readonly hour = FIXED_HOUR;
  time = 0;
  private readonly exhibits: Exhibit[];
  private readonly instances: Instances;
  private readonly furniture: Mesh[];
  private readonly subject: Subject;
  /** Starts on a three-quarter view of the front. */
  private angle = -0.7;

  constructor({ models, body }: LoadedScenery) {
    const columns = Math.max(1, Math.min(models.length, Math.ceil(Math.sqrt(1.8 * models.length))));
    const rows = Math.ceil(models.length / columns);
    this.exhibits = models.map((model, index) => {
      const x = ((index % columns) - (columns - 1) / 2) * COLUMN_SPACING;
      const z = (Math.floor(index / columns) - (rows - 1) / 2) * ROW_SPACING;
      return exhibit(model, new Shape(model, body), new Vector3(x, 0, z));
    });
    this.instances = new Instances(this.exhibits.map(({ placement }) => placement));
    const [ground, stands] = [floor(), plates(this.exhibits)];
    const caster = casterOf(stands);
    this.furniture = [ground, stands, caster];
    this.root.add(this.instances.root, ground, stands);
    this.casters.add(this.instances.casters, caster);
    this.subject = {
      focus: new Vector3(0, 25, (rows - 1) * 0.12 * ROW_SPACING),
      distance: 80 + Math.max(0.72 * columns * COLUMN_SPACING, 0.8 * rows * ROW_SPACING),
      heading: 0,
      speed: 0,
      kind: "turntable",
    };
  }

  advance(seconds: number): Subject {
    const passed = Number.isFinite(seconds) ? seconds : 0;
    this.time += passed;
    if (!settings.reducedMotion.value) this.angle += passed * RADIANS_PER_SECOND;
    pose.rotation.setFromAxisAngle(Object3D.DEFAULT_UP, this.angle);
    for (const { placement, spot, foot } of this.exhibits) {
      pose.position.copy(foot).applyQuaternion(pose.rotation).negate().add(spot);
      this.instances.move(placement, pose);
    }
    return this.subject;
  }

  prepare({ lens, moment }: View): void {
    delete moment.ground;
    this.instances.prepare(lens, moment);
    for (const { label } of this.exhibits) label.place(lens);
  }

  dispose(): void {
    this.instances.dispose();
    for (const { label } of this.exhibits) label.remove();
    for (const mesh of this.furniture) {
      mesh.dispose();
      mesh.geometry.dispose();
    }
  }
}

function exhibit(model: Model, shape: Shape, spot: Vector3): Exhibit {
  const scale = MODEL_RADIUS / (shape.sphere.radius || 1);
  const metresPerUnit = model.scale / UNITS_PER_METRE;
  const metres = shape.size.toArray().map((units) => (units * metresPerUnit).toFixed(1));
  const front = new Vector3(0, -PLATE_HEIGHT, PLATE_RADIUS + 3).add(spot);
  return {
    placement: new Placement(shape, scale),
    spot,
    foot: shape.sphere.center.clone().setY(shape.box.min.y).multiplyScalar(scale),
    label: new Label(model.label, `${metres.join(" × ")} m`, front),
  };
}

function floor(): Mesh {
  const disc = new CircleGeometry(50_000).rotateX(-Math.PI / 2).translate(0, -PLATE_HEIGHT, 0);
  return new Mesh(disc, floorMaterial);
}

function plates(exhibits: readonly Exhibit[]): Mesh {
  const plate = new CylinderGeometry(PLATE_RADIUS, PLATE_RADIUS, PLATE_HEIGHT, 64);
  plate.translate(0, -PLATE_HEIGHT / 2, 0);
  const mesh = new InstancedMesh(plate, plateMaterial, exhibits.length);
  for (const [index, { spot }] of exhibits.entries()) {
    mesh.setMatrixAt(index, new Matrix4().setPosition(spot));
  }
  mesh.visible = exhibits.length > 0;
  return mesh;
}
