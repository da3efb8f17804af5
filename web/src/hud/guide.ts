import { Vector3 } from "three/webgpu";
import type { Laps, Scenery, Stage } from "../protocol";
import type { Placement } from "../render/placement";

/** What things are called, and where they are drawn, in one revision of a world. */
export class Guide {
  readonly revision: number;
  readonly checkpoints: readonly Vector3[];
  /** The car that the player started in. */
  readonly ownCar: number;
  private readonly labels: readonly string[];

  constructor(
    { revision, models }: Scenery,
    readonly stage: Stage,
    readonly placements: readonly Placement[],
  ) {
    const { instances, landmarks } = stage;
    const siteLabels = new Map(landmarks.sites.map(({ instance, label }) => [instance, label]));
    this.revision = revision;
    this.checkpoints = landmarks.checkpoints.map(({ position }) => new Vector3(...position));
    this.ownCar = instances.findIndex(({ id }) => id === "player.car");
    this.labels = instances.map(
      ({ model }, instance) => siteLabels.get(instance) ?? models[model]?.label ?? "",
    );
  }

  /** Its site's label if it has one, or else its model's. */
  labelOf(instance: number | null): string {
    return instance === null ? "" : (this.labels[instance] ?? "");
  }
}

/** The player's surroundings in the picture that has just been drawn. */
export interface Sight {
  readonly guide: Guide;
  /** The player's vehicle, or the player on foot. */
  readonly followed: Placement;
  /** While there is a lap to drive. */
  readonly laps: Laps | undefined;
  /** Its next checkpoint. */
  readonly goal: Vector3 | undefined;
  /** Where the task in hand leads, or else the market that the player has marked. */
  readonly destination: Vector3 | undefined;
}
