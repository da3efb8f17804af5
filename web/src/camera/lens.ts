import { Frustum, MathUtils, Matrix4, PerspectiveCamera, Ray, Vector3 } from "three/webgpu";
import type { Shot } from "./rig";

/** Degrees, top to bottom. */
const FIELD_OF_VIEW = 48;
/** On an upright phone the view opens up to this, or it would be a slit. */
const TALLEST_FIELD_OF_VIEW = 72;
/** The near plane backs off with the camera, which keeps depth precise even in 24 bits. */
const NEAR_SHARE = 0.02;
const NEAREST = 0.25;

interface Size {
  readonly width: number;
  readonly height: number;
}

const worldToClip = new Matrix4();
const inView = new Vector3();

/** Turns a shot into a projection. */
export class Lens {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly frustum = new Frustum();
  /** The heading that is up the screen. */
  yaw = 0;

  constructor(readonly screen: Size) {}

  aim({ eye, target }: Shot, far: number): void {
    const { camera } = this;
    camera.aspect = this.screen.width / this.screen.height;
    camera.fov = MathUtils.clamp(
      FIELD_OF_VIEW / camera.aspect,
      FIELD_OF_VIEW,
      TALLEST_FIELD_OF_VIEW,
    );
    camera.near = Math.max(NEAREST, NEAR_SHARE * eye.distanceTo(target));
    camera.far = far;
    camera.position.copy(eye);
    camera.lookAt(target);
    this.yaw = Math.atan2(target.z - eye.z, target.x - eye.x);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    worldToClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.frustum.setFromProjectionMatrix(
      worldToClip,
      camera.coordinateSystem,
      camera.reversedDepth,
    );
  }

  /** How large things look at this point, in CSS pixels. */
  pixelsPerUnit(point: Vector3): number {
    const unitsHigh = 2 * Math.tan(this.camera.fov * (Math.PI / 360));
    return this.screen.height / (unitsHigh * point.distanceTo(this.camera.position));
  }

  /** From the eye through a CSS pixel. */
  rayThrough({ x, y }: { x: number; y: number }): Ray {
    const { camera, screen } = this;
    const point = new Vector3((2 * x) / screen.width - 1, 1 - (2 * y) / screen.height, 0.5);
    return new Ray(camera.position.clone()).lookAt(point.unproject(camera));
  }

  /** Writes where a point appears, in CSS pixels, and says whether it is in front of the camera. */
  project(point: Vector3, pixel: { x: number; y: number }): boolean {
    const inFront = inView.copy(point).applyMatrix4(this.camera.matrixWorldInverse).z < 0;
    inView.applyMatrix4(this.camera.projectionMatrix);
    pixel.x = ((1 + inView.x) / 2) * this.screen.width;
    pixel.y = ((1 - inView.y) / 2) * this.screen.height;
    return inFront;
  }
}
