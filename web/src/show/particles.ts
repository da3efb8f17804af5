import { type Color, Vector3 } from "three/webgpu";
import type { Sprites } from "../render/sprites";

const MOST = 600;

/** A kind of particle. Lengths are in units. */
export interface Spray {
  color: Color;
  look: "puff" | "glow" | "foam";
  seconds: number;
  /** At birth and at death. */
  radii: [number, number];
  /** How fast it leaves in any direction, and upwards. */
  scatter: number;
  lift: number;
  gravity: number;
  /** Its opacity, or how brightly it glows. */
  strength: number;
}

interface Particle {
  spray: Spray;
  born: number;
  origin: Vector3;
  velocity: Vector3;
}

const at = new Vector3();

/** Short-lived specks that touch nothing. */
export class Particles {
  private alive: Particle[] = [];

  emit(spray: Spray, origin: Vector3, time: number, count = 1): void {
    for (let made = 0; made < count && this.alive.length < MOST; made++) {
      const velocity = new Vector3().randomDirection().multiplyScalar(spray.scatter);
      velocity.y = spray.look === "foam" ? 0 : Math.abs(velocity.y) / 2 + spray.lift;
      velocity.multiplyScalar(0.5 + Math.random() / 2);
      this.alive.push({ spray, born: time, origin: origin.clone(), velocity });
    }
  }

  draw(sprites: Sprites, time: number): void {
    this.alive = this.alive.filter(({ spray, born }) => time - born < spray.seconds);
    for (const { spray, born, origin, velocity } of this.alive) {
      const age = time - born;
      const life = age / spray.seconds;
      // The air stops it just as it dies.
      const slowed = 1 - (1 - life) ** 3;
      at.copy(origin).addScaledVector(velocity, (slowed * spray.seconds) / 3);
      at.y -= (spray.gravity * age * age) / 2;
      const radius = spray.radii[0] + (spray.radii[1] - spray.radii[0]) * slowed;
      const strength = spray.strength * (1 - life) ** 1.5;
      sprites[spray.look](at, radius, spray.color, strength);
    }
  }
}
