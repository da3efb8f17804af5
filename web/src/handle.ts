import { Vector3 } from "three/webgpu";
import type { Client } from "./client";
import type { Picture } from "./picture";
import type { Backend, Counts } from "./render/screen";
import { settings } from "./settings";
import { World } from "./show/world";
import { TICKS_PER_SECOND } from "./units";

/** `[x, height, y]`, in units. */
export type Point = [number, number, number];

declare global {
  interface Window {
    /** Set once the renderer has started. */
    oneiro: Handle;
  }
}

/** The viewer as tests and tools see it: `window.oneiro`. */
export class Handle {
  readonly settings = settings;

  constructor(
    private readonly client: Client,
    private readonly picture: Picture,
  ) {}

  /** Whether there is a turntable to draw, or a world and its first frame. */
  get ready(): boolean {
    return this.world ? this.world.timeline.player !== undefined : this.revision !== undefined;
  }

  /** Of the scenery being shown. */
  get revision(): number | undefined {
    return this.client.revision;
  }

  /** Of the latest frame. */
  get tick(): number {
    return this.world?.timeline.tick ?? 0;
  }

  get driving(): boolean {
    return this.world?.timeline.status?.activity === "driving";
  }

  /** Units a second. */
  get speed(): number {
    return this.world?.timeline.player?.speed ?? 0;
  }

  get backend(): Backend | undefined {
    return this.picture.screen.backend;
  }

  get counts(): Counts {
    return { ...this.picture.screen.counts };
  }

  /** Of the world, along X and Y. */
  get size(): [number, number] {
    return this.world?.stage.size ?? [0, 0];
  }

  /** Where the camera stood for the last picture. */
  get eye(): Point {
    return this.picture.lens.camera.position.toArray();
  }

  /** Where the server last put an instance: `player`, `player.car` or a placement. */
  position(id: string): Point {
    return this.pose(id).position.toArray();
  }

  /** In radians: 0 is +X, and turning right raises it. */
  heading(id: string): number {
    return this.pose(id).heading;
  }

  /** Where a point lies in the last picture, in CSS pixels; nothing if it is behind the camera. */
  project(point: Point): { x: number; y: number } | undefined {
    const pixel = { x: 0, y: 0 };
    return this.picture.lens.project(new Vector3(...point), pixel) ? pixel : undefined;
  }

  /** Fixes the camera until `follow` is called. */
  look(eye: Point, target: Point): void {
    this.picture.fixedShot = { eye: new Vector3(...eye), target: new Vector3(...target) };
  }

  follow(): void {
    this.picture.fixedShot = undefined;
  }

  /** Fixes the hour of the day that is drawn, or with none follows the world's again. */
  showHour(hour?: number): void {
    this.picture.fixedHour = hour;
  }

  /** Follows some seconds of play without drawing them, so that gaits and dust are under way. */
  async watch(seconds: number): Promise<void> {
    const end = this.tick + seconds * TICKS_PER_SECOND;
    let previous = performance.now();
    while (this.tick < end) {
      await new Promise((resolve) => setTimeout(resolve, 1000 / TICKS_PER_SECOND));
      const now = performance.now();
      this.picture.advance((now - previous) / 1000);
      previous = now;
    }
  }

  /** Draws the latest tick with the camera at rest, and waits until it is on the page. */
  async render(): Promise<void> {
    // The renderer draws the scene only once in each animation frame.
    await new Promise(requestAnimationFrame);
    this.picture.draw(Number.POSITIVE_INFINITY);
    await new Promise(requestAnimationFrame);
  }

  private get world(): World | undefined {
    const { show } = this.picture;
    return show instanceof World ? show : undefined;
  }

  private pose(id: string) {
    const pose = this.world?.poseOf(id);
    if (!pose) throw new Error(`there is no instance called ${id}`);
    return pose;
  }
}
