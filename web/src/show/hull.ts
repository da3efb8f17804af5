import { Euler, Quaternion, Vector3 } from "three/webgpu";
import type { Pose } from "../motion/pose";
import type { Water } from "../protocol";
import type { Placement } from "../render/placement";

/** The water is looked up again after this many units. */
const SOUNDING_SPACING = 4;
/** In waves of strength 1: how far it rises, and how far its ends and its sides, in units. */
const HEAVE = 0.3;
const PITCH = 0.4;
const ROLL = 0.35;
/** Units from one crest to the next. */
const WAVELENGTH = 220;

/** The water whose surface is just over a point, if any is. */
export type Waters = (point: Vector3) => (Water & { level: number }) | undefined;

const angles = new Euler();
const toBody = new Quaternion();

/** How a boat rides the waves. It is only drawn so: to the server, water is level. */
export class Hull {
  private readonly soundedAt = new Vector3().setScalar(Number.POSITIVE_INFINITY);
  private water: ReturnType<Waters>;
  private readonly keel = new Vector3();
  private readonly tilt = new Quaternion();
  private rise = 0;

  constructor(
    private readonly placement: Placement,
    private readonly waters: Waters,
  ) {}

  /** Nothing while it is out of the water. */
  get waterline(): number | undefined {
    return this.water?.level;
  }

  /** Meets the waves where the server has put it. */
  float({ position, rotation }: Pose, clock: number): void {
    if (position.distanceTo(this.soundedAt) > SOUNDING_SPACING) {
      this.water = this.waters(this.soundedAt.copy(position));
    }
    const { wave_speed = 0, wave_strength = 0 } = this.water ?? {};
    const { shape, scale } = this.placement;
    const phase =
      (2 * Math.PI * (wave_speed * clock - 0.3 * (position.x + position.z))) / WAVELENGTH;
    const lean = (lift: number, span: number) => (2 * wave_strength * lift) / (span * scale);
    const roll = lean(ROLL, shape.size.z) * Math.sin(0.71 * phase);
    const pitch = lean(PITCH, shape.size.x) * Math.cos(phase);
    this.tilt.setFromEuler(angles.set(roll, 0, pitch));
    this.tilt.premultiply(rotation).multiply(toBody.copy(rotation).invert());
    this.rise = wave_strength * HEAVE * Math.sin(phase);
    this.keel.copy(position);
  }

  /** Moves the boat's own pose, or that of someone aboard. */
  rock({ position, rotation }: Pose): void {
    if (!this.water) return;
    position.sub(this.keel).applyQuaternion(this.tilt).add(this.keel).y += this.rise;
    rotation.premultiply(this.tilt);
  }
}
