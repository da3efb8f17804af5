import type { Hud } from "./hud/hud";
import { Controls } from "./input/controls";
import { Timeline } from "./motion/timeline";
import { Connection, type Listener } from "./net/connection";
import type { Frame } from "./net/frame";
import { fetchScenery, type LoadedScenery } from "./net/scenery";
import type { Picture } from "./picture";
import type { Notice, Status } from "./protocol";
import { Turntable } from "./show/turntable";
import { World } from "./show/world";

const RETRY_MILLISECONDS = 2000;

/** Keeps the picture and the HUD in step with the server. */
export class Client implements Listener {
  /** Of the scenery being shown. */
  revision: number | undefined;
  private readonly connection = new Connection(this);
  private readonly controls: Controls;
  /** By revision: frames and scenery travel apart, and either may come first. */
  private readonly timelines = new Map<number, Timeline>();
  private status: Status | undefined;
  private download = new AbortController();

  constructor(
    private readonly picture: Picture,
    private readonly hud: Hud,
  ) {
    const send = (line: string) => this.connection.send(line);
    this.controls = new Controls(picture.screen.container, picture.rig, send);
  }

  opened(): void {
    // This may be another run of the server, counting its revisions afresh.
    this.timelines.clear();
    this.hud.hideStatus();
  }

  closed(): void {
    this.download.abort();
    this.controls.setDriving(undefined);
    this.hud.showStatus("The server is away. Reconnecting…");
  }

  notice(notice: Notice): void {
    switch (notice.type) {
      case "scenery":
        this.download.abort();
        this.download = new AbortController();
        void this.load(this.download.signal);
        break;
      case "problems":
        this.hud.showProblems(notice.reports);
        break;
      case "status":
        this.status = notice.status;
        break;
      case "refused":
        this.hud.showToast(notice.message);
        break;
    }
  }

  frame(frame: Frame): void {
    const timeline = this.timeline(frame.revision);
    // A new revision may have a new player, who has not heard which keys are held.
    if (!timeline.player) this.controls.setDriving(undefined);
    timeline.record(frame);
    timeline.status = this.status;
    this.showPlayer();
  }

  private async load(signal: AbortSignal): Promise<void> {
    const progress = (fraction?: number) => this.hud.showStatus("Loading the world…", fraction);
    while (!signal.aborted) {
      try {
        progress(0);
        const scenery = await fetchScenery(signal, progress);
        signal.throwIfAborted();
        this.present(scenery);
        this.hud.hideStatus();
        return;
      } catch (error) {
        if (signal.aborted) return;
        this.hud.showStatus(`The world did not load (${error}). Trying again…`);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  }

  private present(scenery: LoadedScenery): void {
    const { revision, stage, title } = scenery;
    if (stage) {
      this.picture.present(new World(scenery, stage, this.timeline(revision)));
      this.showPlayer();
    } else {
      this.picture.present(new Turntable(scenery));
      this.controls.setDriving(undefined);
      this.hud.showTurntable();
    }
    this.revision = revision;
    this.hud.showTitle(title);
    for (const older of this.timelines.keys()) {
      if (older < revision) this.timelines.delete(older);
    }
  }

  private showPlayer(): void {
    const { show } = this.picture;
    const player = show instanceof World && show.timeline.player;
    if (!player || !this.status) return;
    this.controls.setDriving(this.status.activity === "driving");
    this.hud.showPlayer(player, this.status);
  }

  private timeline(revision: number): Timeline {
    let timeline = this.timelines.get(revision);
    if (!timeline) {
      timeline = new Timeline();
      this.timelines.set(revision, timeline);
    }
    return timeline;
  }
}
