import { Scene } from "three/webgpu";
import { Lens } from "./camera/lens";
import { Rig, type Shot } from "./camera/rig";
import type { Pixel } from "./input/gestures";
import type { Moment } from "./motion/skeleton";
import { daylight, FIXED_HOUR, setHour } from "./render/light/daylight";
import { coverWithShadows } from "./render/light/shadows";
import { clearHazeTo, skyColor } from "./render/light/sky";
import type { Screen } from "./render/screen";
import { clock } from "./render/uniforms";
import { settings } from "./settings";
import type { Show } from "./show/show";

/** Draws the current show under the sky, through the rig's camera. */
export class Picture {
  readonly rig = new Rig();
  readonly lens: Lens;
  /** Overrides the rig while it is set. */
  fixedShot: Shot | undefined;
  /** Called after each picture, to line up with it whatever is written over it. */
  onDrawn = () => {};
  /** Overrides the show's hour while it is set. */
  fixedHour: number | undefined;
  private readonly scene = new Scene();
  private readonly casters = new Scene();
  private readonly moment: Moment = {
    serial: 0,
    time: 0,
    clock: 0,
    still: false,
    player: undefined,
  };
  private hour = FIXED_HOUR;
  /** The show that `hour` came from. Reduced motion keeps the first hour that a show gives. */
  private lit: Show | undefined;
  private current: Show | undefined;
  private drawn: Show | undefined;

  constructor(readonly screen: Screen) {
    this.lens = new Lens(screen);
    this.scene.backgroundNode = skyColor;
    // Every mesh stays at the origin: shaders do the placing.
    this.scene.matrixWorldAutoUpdate = this.casters.matrixWorldAutoUpdate = false;
    screen.onRestored = () => this.draw(0);
  }

  get show(): Show | undefined {
    return this.current;
  }

  /** The point of the map, `[x, y]`, that is under a pixel of the last picture. */
  groundAt(pixel: Pixel): [number, number] | undefined {
    const point = this.current?.groundAlong?.(this.lens.rayThrough(pixel), this.lens.camera.far);
    return point && [point.x, point.z];
  }

  present(show: Show): void {
    this.current?.root.removeFromParent();
    this.current?.casters.removeFromParent();
    if (this.current !== this.drawn) this.current?.dispose();
    this.current = show;
    this.scene.add(show.root);
    this.casters.add(show.casters);
  }

  /** Draws the moment `seconds` after the last. Infinity draws the latest tick, with all at rest. */
  draw(seconds: number): void {
    this.advance(seconds);
    this.screen.draw(this.scene, this.casters, this.lens.camera);
    this.onDrawn();

    // The renderer drops a shader with its last user. Outliving the change saves compiling it again.
    if (this.drawn !== this.current) this.drawn?.dispose();
    this.drawn = this.current;
  }

  /** Does all that drawing does, short of making the picture. */
  advance(seconds: number): void {
    const { current, moment, lens } = this;
    const before = current?.time ?? 0;
    const subject = current?.advance(seconds);
    if (subject) this.rig.follow(subject, seconds);

    const played = Number.isFinite(seconds) ? Math.max((current?.time ?? 0) - before, 0) : 0;
    moment.serial++;
    moment.time = current?.time ?? 0;
    moment.still = settings.reducedMotion.value;
    if (!moment.still) clock.value = moment.clock += Math.min(played, 2 * seconds);
    if (current && subject && !(moment.still && this.lit === current)) {
      [this.hour, this.lit] = [current.hour, current];
    }
    setHour(this.fixedHour ?? this.hour);

    const shot = this.fixedShot ?? this.rig;
    coverWithShadows(shot, daylight.towardsLight.value);
    lens.aim(shot, clearHazeTo(shot.eye.distanceTo(shot.target)));
    const { renderer } = this.screen;
    if (renderer) current?.prepare({ shot, lens, renderer, moment });
  }
}
