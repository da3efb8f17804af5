import { type Frustum, Group, Vector3 } from "three/webgpu";
import { situationOf } from "../camera/framings";
import type { Lens } from "../camera/lens";
import { Obstacles } from "../camera/obstacles";
import type { Subject } from "../camera/rig";
import { Pose } from "../motion/pose";
import type { Timeline } from "../motion/timeline";
import type { LoadedScenery } from "../net/scenery";
import type { Stage } from "../protocol";
import { Instances } from "../render/instances";
import { Landscape } from "../render/landscape";
import { Placement, Shape } from "../render/placement";
import type { Show } from "./show";

const pose = new Pose();

/** A stage, moved by the frames of its revision. */
export class World implements Show {
  readonly root = new Group();
  readonly placements: Placement[];
  private readonly instances: Instances;
  private readonly landscape: Landscape;
  private readonly subject: Required<Subject>;

  constructor(
    { models, body }: LoadedScenery,
    private readonly stage: Stage,
    readonly timeline: Timeline,
  ) {
    const shapes = models.map((model) => new Shape(model, body));
    this.placements = stage.instances.map(({ id, model, position, rotation, scale }) => {
      const shape = shapes[model];
      if (!shape) throw new Error(`${id} has no model`);
      const placement = new Placement(shape, scale);
      pose.position.fromArray(position);
      pose.rotation.fromArray(rotation);
      pose.shown = true;
      placement.moveTo(pose);
      return placement;
    });
    this.instances = new Instances(this.placements);
    this.landscape = new Landscape(stage, body);
    this.root.add(this.landscape.root, this.instances.root);
    this.subject = {
      focus: new Vector3(),
      distance: 0,
      heading: 0,
      speed: 0,
      kind: "car",
      obstacles: new Obstacles(this.landscape.ground, this.placements),
    };
  }

  /** The latest pose that the server gave an instance. */
  poseOf(id: string): Pose | undefined {
    const index = this.stage.instances.findIndex((instance) => instance.id === id);
    return this.timeline.tracks[index]?.latest ?? this.placements[index]?.pose;
  }

  advance(seconds: number): Subject | undefined {
    const { tracks, player } = this.timeline;
    const tick = this.timeline.advance(seconds);
    for (let index = 0; index < tracks.length; index++) {
      const track = tracks[index];
      if (!track) continue;
      track.poseAt(tick, pose);
      this.placements[index]?.moveTo(pose);
    }

    const followed = player && this.placements[player.followed];
    if (!followed) return undefined;
    const { subject } = this;
    const { shape, scale, sphere } = followed;
    // Aiming at the top leaves more of the picture to the road ahead.
    subject.focus.copy(followed.pose.position).y += shape.box.max.y * scale;
    subject.distance = 42 + 2.8 * sphere.radius;
    subject.heading = followed.pose.heading;
    subject.speed = player.speed;
    subject.kind = situationOf(this.timeline.status);
    subject.obstacles.ignored = followed;
    return subject;
  }

  prepare(lens: Lens, sun: Frustum): void {
    this.instances.cull(lens.frustum, sun);
  }

  dispose(): void {
    this.instances.dispose();
    this.landscape.dispose();
  }
}
