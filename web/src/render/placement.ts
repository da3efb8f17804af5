import { Box3, type BufferGeometry, Matrix4, Sphere, Vector3 } from "three/webgpu";
import { Pose } from "../motion/pose";
import type { Emitter, Flap, Joint, Lamp, Model, Part } from "../protocol";
import { meshGeometry } from "./geometry";

/** A model, ready to be drawn and measured. */
export class Shape {
  readonly geometry: BufferGeometry;
  readonly box: Box3;
  readonly size: Vector3;
  readonly sphere: Sphere;
  readonly parts: readonly Part[];
  readonly joints: readonly Joint[];
  /** What it breaks into. */
  readonly pieces: readonly Shape[];
  readonly lamp?: Lamp;
  readonly emitter?: Emitter;
  /** The space between its floor, walls and ceiling. */
  readonly room?: Box3;

  constructor(model: Model, body: Uint8Array) {
    this.geometry = meshGeometry(model.mesh, body);
    this.box = new Box3(new Vector3(...model.min), new Vector3(...model.max));
    this.size = this.box.getSize(new Vector3());
    this.sphere = this.box.getBoundingSphere(new Sphere());
    this.parts = model.parts;
    this.joints = model.joints;
    this.pieces = model.pieces.map((piece) => new Shape(piece, body));
    if (model.lamp) this.lamp = model.lamp;
    if (model.emitter) this.emitter = model.emitter;
    if (model.room) {
      const [floor, size] = [new Vector3(...model.room.at), new Vector3(...model.room.size)];
      this.room = new Box3().setFromCenterAndSize(floor.setY(floor.y + size.y / 2), size);
    }
  }
}

const scaling = new Vector3();

/** One copy of a shape, somewhere in the world. */
export class Placement {
  readonly pose = new Pose();
  readonly matrix = new Matrix4();
  readonly sphere = new Sphere();
  /** Its parts and joints hold still. */
  atRest = false;
  /** A bird's wingbeat. */
  flap: Flap | null = null;
  /** The bits of the sides of its room that the camera sees through. */
  cutaway = 0;

  constructor(
    readonly shape: Shape,
    readonly scale: number,
  ) {}

  moveTo(pose: Pose): void {
    this.pose.copy(pose);
    this.matrix.compose(pose.position, pose.rotation, scaling.setScalar(this.scale * pose.size));
    this.sphere.copy(this.shape.sphere).applyMatrix4(this.matrix);
  }
}
