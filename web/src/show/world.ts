import { Group, type Ray, Vector3 } from "three/webgpu";
import { situationOf } from "../camera/framings";
import { Obstacles } from "../camera/obstacles";
import type { Subject } from "../camera/rig";
import type { Pose } from "../motion/pose";
import type { Timeline } from "../motion/timeline";
import type { LoadedScenery } from "../net/scenery";
import type { Instance, Stage } from "../protocol";
import { Landscape } from "../render/land/landscape";
import { FIXED_HOUR } from "../render/light/daylight";
import { aimHeadlights } from "../render/light/headlights";
import { Lamps } from "../render/light/lamps";
import { Instances } from "../render/models/instances";
import { Placement, Shape } from "../render/placement";
import { raycast } from "../render/raycast";
import { Sprites } from "../render/sprites";
import { TICKS_PER_SECOND } from "../units";
import { cutawayFor } from "./cutaway";
import { Debris } from "./debris";
import { Effects } from "./effects";
import { Movers, placedPose } from "./movers";
import type { Show, View } from "./show";

/** A stage, moved by the frames of its revision. */
export class World implements Show {
  readonly root = new Group();
  readonly casters = new Group();
  time = 0;
  readonly placements: Placement[];
  private readonly movers: Movers;
  private readonly instances: Instances;
  private readonly landscape: Landscape;
  private readonly lamps: Lamps;
  private readonly debris: Debris;
  private readonly effects: Effects;
  private readonly sprites = new Sprites();
  private readonly subject: Required<Subject>;
  /** The building that is cut away. */
  private opened: Placement | undefined;

  constructor(
    { models, body }: LoadedScenery,
    readonly stage: Stage,
    readonly timeline: Timeline,
  ) {
    const shapes = models.map((model) => new Shape(model, body));
    this.placements = stage.instances.map((instance) => place(instance, shapes));
    this.debris = new Debris(this.placements);
    this.instances = new Instances([...this.placements, ...this.debris.stock]);
    this.landscape = new Landscape(stage, body, this.placements);
    this.lamps = new Lamps(this.placements, stage.size);
    this.effects = new Effects(this.placements);
    const waters = (point: Vector3) => this.landscape.waterOver(point);
    this.movers = new Movers(stage, this.placements, waters, (placement, pose, waterline) => {
      this.effects.notice(placement, pose, waterline);
      this.instances.move(placement, pose);
    });
    this.root.add(this.landscape.root, this.instances.root, this.sprites.mesh);
    this.casters.add(this.landscape.caster, this.instances.casters);
    this.subject = {
      focus: new Vector3(),
      distance: 0,
      heading: 0,
      speed: 0,
      kind: "car",
      obstacles: new Obstacles(this.landscape.ground, this.placements),
    };
  }

  get hour(): number {
    return this.timeline.hour ?? FIXED_HOUR;
  }

  /** The latest pose that the server gave an instance. */
  poseOf(id: string): Pose | undefined {
    const index = this.stage.instances.findIndex((instance) => instance.id === id);
    const instance = this.stage.instances[index];
    return this.timeline.tracks[index]?.latest ?? (instance && placedPose(instance));
  }

  advance(seconds: number): Subject | undefined {
    const { player, status, pieces } = this.timeline;
    const tick = this.timeline.advance(seconds);
    this.time = tick / TICKS_PER_SECOND;
    if (!Number.isFinite(seconds)) this.movers.wake();
    this.movers.moveTo(tick, this.timeline);
    this.debris.follow(pieces, tick, this.instances, this.effects);

    const { subject, followed } = this;
    if (!player || !followed) return undefined;
    const { shape, scale, sphere } = followed;
    // Aiming at the top leaves more of the picture to the road ahead.
    subject.focus.copy(followed.pose.position).y += shape.box.max.y * scale;
    subject.distance = 42 + 2.8 * sphere.radius;
    subject.heading = followed.pose.heading;
    subject.speed = player.speed;
    subject.kind = situationOf(status);
    // The camera sees through the walls of the player's room, so it need not stay inside them.
    subject.obstacles.ignored = this.room ?? followed;
    return subject;
  }

  prepare({ shot, lens, renderer, moment }: View): void {
    const { followed, sprites } = this;
    moment.player = followed?.pose.position;
    moment.vehicle = this.timeline.status?.vehicle ?? null;
    moment.ground = (point) => this.landscape.normalAt(point);
    this.movers.seenFrom(shot.eye, moment);
    aimHeadlights(this.timeline.status?.vehicle ? followed : undefined);
    this.cutAway(shot.eye);
    this.instances.prepare(lens, moment);
    this.landscape.grass.follow(shot, renderer);
    sprites.clear();
    this.effects.draw(sprites, moment, followed);
    this.lamps.shine(sprites);
  }

  groundAlong(ray: Ray, reach: number): Vector3 | undefined {
    return raycast(this.landscape.ground, ray, reach)?.point;
  }

  dispose(): void {
    this.instances.dispose();
    this.sprites.dispose();
    this.landscape.dispose();
  }

  private get followed(): Placement | undefined {
    const { player } = this.timeline;
    return player && this.placements[player.followed];
  }

  /** The building that the player is in. */
  private get room(): Placement | undefined {
    const room = this.timeline.status?.room;
    return typeof room === "number" ? this.placements[room] : undefined;
  }

  private cutAway(eye: Vector3): void {
    const { room, opened } = this;
    if (opened && opened !== room) this.instances.cutAway(opened, 0);
    if (room) this.instances.cutAway(room, cutawayFor(room, eye));
    this.opened = room;
  }
}

function place(instance: Instance, shapes: readonly Shape[]): Placement {
  const shape = shapes[instance.model];
  if (!shape) throw new Error(`${instance.id} has no model`);
  const placement = new Placement(shape, instance.scale);
  placement.atRest = instance.at_rest;
  placement.flap = instance.flap;
  placement.moveTo(placedPose(instance));
  return placement;
}
