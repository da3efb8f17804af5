import { Box3, type BufferGeometry, Matrix4, Sphere, Vector3 } from "three/webgpu";
import { Pose } from "../motion/pose";
import type { Model } from "../protocol";
import { meshGeometry } from "./geometry";

/** A model, ready to be drawn and measured. */
export class Shape {
  readonly geometry: BufferGeometry;
  readonly box: Box3;
  readonly size: Vector3;
  readonly sphere: Sphere;

  constructor(model: Model, body: Uint8Array) {
    this.geometry = meshGeometry(model.mesh, body);
    this.box = new Box3(new Vector3(...model.min), new Vector3(...model.max));
    this.size = this.box.getSize(new Vector3());
    this.sphere = this.box.getBoundingSphere(new Sphere());
  }
}

const scaling = new Vector3();

/** One copy of a shape, somewhere in the world. */
export class Placement {
  readonly pose = new Pose();
  readonly matrix = new Matrix4();
  readonly sphere = new Sphere();
  /** Rises with every move, so that a copy of the matrix can tell when it is stale. */
  version = 0;

  constructor(
    readonly shape: Shape,
    readonly scale: number,
  ) {}

  moveTo(pose: Pose): void {
    const { position, rotation } = this.pose;
    const still = position.equals(pose.position) && rotation.equals(pose.rotation);
    this.pose.copy(pose);
    if (still && this.version > 0) return;
    this.matrix.compose(position, rotation, scaling.setScalar(this.scale));
    this.sphere.copy(this.shape.sphere).applyMatrix4(this.matrix);
    this.version++;
  }
}
