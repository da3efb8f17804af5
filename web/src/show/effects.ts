import { Color, Vector3 } from "three/webgpu";
import type { Pose } from "../motion/pose";
import type { Moment } from "../motion/skeleton";
import type { Placement } from "../render/placement";
import type { Sprites } from "../render/sprites";
import { Particles, type Spray } from "./particles";
import { Steam } from "./steam";

const DUST: Spray = {
  color: new Color("#d9c9a8"),
  look: "puff",
  seconds: 1.1,
  radii: [2, 10],
  scatter: 120,
  lift: 14,
  gravity: 0,
  strength: 0.6,
};
const SCUFF: Spray = { ...DUST, seconds: 0.5, radii: [0.8, 2.6], scatter: 40, lift: 0 };
const SPARK: Spray = {
  color: new Color("#ffc060"),
  look: "glow",
  seconds: 0.7,
  radii: [0.7, 0.3],
  scatter: 190,
  lift: 110,
  gravity: 90,
  strength: 7,
};
const EMBER: Spray = { ...SPARK, seconds: 0.35, scatter: 30, lift: 10, gravity: 0, strength: 4 };
const SPLASH: Spray = {
  color: new Color("#e8f6ff"),
  look: "puff",
  seconds: 0.7,
  radii: [1.6, 0.7],
  scatter: 50,
  lift: 60,
  gravity: 60,
  strength: 0.9,
};
const RIPPLE: Spray = {
  ...SPLASH,
  look: "foam",
  seconds: 1.6,
  radii: [2.5, 6],
  scatter: 8,
  gravity: 0,
};
const WAKE: Spray = { ...RIPPLE, seconds: 2.6, radii: [4, 10], scatter: 16, strength: 0.62 };

const FLAME_CORE = new Color("#7fb8ff");
const FLAME_TIP = new Color("#ff6a1a");
const FLAME_BEADS = 8;
/** How far a swimmer's feet are below the surface, as a share of their height. */
const DRAUGHT = 0.65;
/** Units travelled for each particle of a trail. */
const TRAIL_SPACING = 4;

const at = new Vector3();
const flame = new Color();

/** Steam, dust, sparks, splashes and flames: all decoration, read from how poses change. */
export class Effects {
  private readonly particles = new Particles();
  private readonly steam: Steam[];
  private clock = 0;

  constructor(placements: readonly Placement[]) {
    this.steam = placements.flatMap((placement) => {
      const { emitter } = placement.shape;
      return emitter ? [new Steam(placement, new Vector3(...emitter.at), emitter.rate)] : [];
    });
  }

  /** Marks what happens as a placement takes its next pose. `waterline` is given if it is afloat. */
  notice(placement: Placement, next: Pose, waterline?: number): void {
    const { pose, shape, scale } = placement;
    if (pose.stance === "airborne" && next.stance === "active") this.emit(SCUFF, next.position, 7);
    const strides =
      Math.floor(next.travelled / TRAIL_SPACING) - Math.floor(pose.travelled / TRAIL_SPACING);
    if (next.stance === "swimming") {
      at.copy(next.position).y += DRAUGHT * shape.size.y * scale;
      if (pose.stance !== "swimming") this.emit(SPLASH, at, 18);
      else if (strides !== 0) this.emit(RIPPLE, at, 1);
    }
    if (waterline !== undefined && strides !== 0) {
      for (const side of [-1, 1]) this.emit(WAKE, exhaust(placement, side, -6).setY(waterline), 1);
    }
    if (next.stance === "boosting" && strides !== 0) this.emit(EMBER, exhaust(placement, 0, 0), 1);
  }

  /** Marks where a piece has come off something. */
  crash(where: Vector3): void {
    this.emit(DUST, where, 4);
    this.emit(SPARK, where, 5);
  }

  draw(sprites: Sprites, { clock, still }: Moment, followed: Placement | undefined): void {
    this.clock = clock;
    for (const steam of this.steam) steam.draw(sprites, clock);
    if (followed?.pose.stance === "boosting") this.drawFlames(sprites, followed);
    if (!still) this.particles.draw(sprites, clock);
  }

  private emit(spray: Spray, origin: Vector3, count: number): void {
    this.particles.emit(spray, origin, this.clock, count);
  }

  private drawFlames(sprites: Sprites, vehicle: Placement): void {
    for (const side of [-1, 1]) {
      const length = 17 + 3 * Math.sin(47 * this.clock + side);
      for (let bead = 0; bead < FLAME_BEADS; bead++) {
        const along = bead / FLAME_BEADS;
        flame.lerpColors(FLAME_CORE, FLAME_TIP, Math.min(3 * along, 1));
        sprites.glow(exhaust(vehicle, side, along * length), 6 - 3.5 * along, flame, 2.5);
      }
    }
  }
}

/** A point this many units behind one side of a vehicle's tail. */
function exhaust({ shape, scale, matrix }: Placement, side: number, behind: number): Vector3 {
  const { box, size } = shape;
  return at
    .set(box.min.x - behind / scale, 0.25 * size.y, 0.24 * side * size.z)
    .applyMatrix4(matrix);
}
