import { Scene } from "three/webgpu";
import { Lens } from "./camera/lens";
import { Rig, type Shot } from "./camera/rig";
import type { Screen } from "./render/screen";
import { Sky } from "./render/sky";
import { Sun } from "./render/sun";
import { waterTime } from "./render/water";
import type { Show } from "./show/show";

/** Draws the current show under the sky, through the rig's camera. */
export class Picture {
  readonly rig = new Rig();
  readonly lens: Lens;
  /** Overrides the rig while it is set. */
  fixedShot: Shot | undefined;
  /** Called after each picture, to line up with it whatever is written over it. */
  onDrawn = () => {};
  private readonly scene = new Scene();
  private readonly sky = new Sky(this.scene);
  private readonly sun = new Sun(this.scene);
  private current: Show | undefined;
  private drawn: Show | undefined;

  constructor(readonly screen: Screen) {
    this.lens = new Lens(screen);
    screen.onRestored = () => this.draw(0);
  }

  get show(): Show | undefined {
    return this.current;
  }

  present(show: Show): void {
    this.current?.root.removeFromParent();
    if (this.current !== this.drawn) this.current?.dispose();
    this.current = show;
    this.scene.add(show.root);
  }

  /** Draws the moment `seconds` after the last. Infinity draws the latest tick, with all at rest. */
  draw(seconds: number): void {
    const subject = this.current?.advance(seconds);
    if (subject) this.rig.follow(subject, seconds);
    if (Number.isFinite(seconds)) waterTime.value += seconds;

    const shot = this.fixedShot ?? this.rig;
    this.sky.clearTo(shot.eye.distanceTo(shot.target));
    this.sun.cover(shot.eye, shot.target);
    this.lens.aim(shot, this.sky.visibility);
    this.current?.prepare(this.lens, this.sun.frustum);
    this.screen.draw(this.scene, this.lens.camera);
    this.onDrawn();

    // The renderer drops a shader with its last user. Outliving the change saves compiling it again.
    if (this.drawn !== this.current) this.drawn?.dispose();
    this.drawn = this.current;
  }
}
