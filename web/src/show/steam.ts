import { Color, MathUtils, Vector3 } from "three/webgpu";
import type { Placement } from "../render/placement";
import type { Sprites } from "../render/sprites";

const LIFE_SECONDS = 3.2;
const WHITE = new Color("#e6e6e6");
const WIND = new Vector3(4.5, 0, 2.5);
const RISE = 15;

const at = new Vector3();

/** Where an emitter was when each of its puffs left it, so that a moving one leaves a trail. */
export class Steam {
  private readonly births: { number: number; at: Vector3 }[];
  private readonly mouth = new Vector3();
  private clock = 0;

  constructor(
    private readonly placement: Placement,
    private readonly spout: Vector3,
    private readonly rate: number,
  ) {
    const length = Math.ceil(rate * LIFE_SECONDS) + 1;
    this.births = Array.from({ length }, () => ({ number: Number.NaN, at: new Vector3() }));
  }

  draw(sprites: Sprites, clock: number): void {
    const { births, rate, placement } = this;
    if (!placement.pose.shown || placement.pose.broken) return;
    this.followSpout(clock);
    const newest = Math.floor(clock * rate);
    for (let number = Math.ceil((clock - LIFE_SECONDS) * rate); number <= newest; number++) {
      const birth = births[MathUtils.euclideanModulo(number, births.length)];
      if (!birth) continue;
      if (birth.number !== number) birth.at.copy(this.mouth);
      birth.number = number;
      const age = clock - number / rate;
      const life = age / LIFE_SECONDS;
      at.set(Math.sin(2.4 * number), 0, Math.cos(4.1 * number)).multiplyScalar(1.3 * age);
      at.addScaledVector(WIND, age * life).add(birth.at).y += RISE * age * (1 - 0.3 * life);
      const opacity = 0.75 * Math.min(10 * life, 1) * (1 - life) ** 1.5;
      sprites.puff(at, 2 + 8 * Math.sqrt(life), WHITE, opacity);
    }
  }

  /** Steam that stands still, as under reduced motion, would otherwise be left hanging in the air. */
  private followSpout(clock: number): void {
    const step = at.copy(this.spout).applyMatrix4(this.placement.matrix).sub(this.mouth);
    if (clock === this.clock) for (const birth of this.births) birth.at.add(step);
    this.mouth.add(step);
    this.clock = clock;
  }
}
