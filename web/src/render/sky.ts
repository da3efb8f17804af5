import { color, mix, normalWorldGeometry } from "three/tsl";
import { Color, Fog, HemisphereLight, type Scene } from "three/webgpu";

export const HORIZON = new Color("#dcebf0");
const ZENITH = new Color("#4f9fe6");

/** The gradient overhead, its light, and the haze that melts the ground into it. */
export class Sky {
  private readonly fog = new Fog(HORIZON);

  constructor(scene: Scene) {
    const altitude = normalWorldGeometry.y.saturate().oneMinus().pow(5).oneMinus();
    scene.backgroundNode = mix(color(HORIZON), color(ZENITH), altitude);
    scene.fog = this.fog;
    scene.add(new HemisphereLight("#e0e9ff", "#d9bd94", 2));
  }

  /** Nothing further than this shows through the haze. */
  get visibility(): number {
    return this.fog.far;
  }

  /** Holds the haze behind whatever is being looked at, however far away that is. */
  clearTo(distance: number): void {
    this.fog.near = 300 + distance;
    this.fog.far = 7000 + 3 * distance;
  }
}
