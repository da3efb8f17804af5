import { Guide } from "./hud/guide";
import { Hud } from "./hud/hud";
import type { Notices } from "./hud/notices";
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
  readonly controls: Controls;
  private readonly connection = new Connection(this);
  private readonly hud: Hud;
  /** By revision: frames and scenery travel apart, and either may come first. */
  private readonly timelines = new Map<number, Timeline>();
  private latest: Frame | undefined;
  private status: Status | undefined;
  private download = new AbortController();

  constructor(
    private readonly picture: Picture,
    private readonly notices: Notices,
  ) {
    const send = (line: string) => this.connection.send(line);
    this.hud = new Hud(send);
    this.controls = new Controls(picture, this.hud, send);
    picture.onDrawn = () => this.hud.draw(picture.lens);
  }

  opened(): void {
    // This may be another run of the server, counting its revisions afresh.
    this.timelines.clear();
    this.notices.hideStatus();
  }

  closed(): void {
    this.download.abort();
    this.controls.suit(undefined);
    this.hud.closePanels();
    this.notices.showStatus("The server is away. Reconnecting…");
  }

  notice(notice: Notice): void {
    switch (notice.type) {
      case "scenery":
        this.download.abort();
        this.download = new AbortController();
        void this.load(this.download.signal);
        break;
      case "problems":
        this.notices.showProblems(notice.reports);
        break;
      case "status":
        this.status = notice.status;
        break;
      case "refused":
        this.notices.showToast(notice.message);
        break;
    }
  }

  frame(frame: Frame): void {
    const timeline = this.timeline(frame.revision);
    // A new revision may have a new player, who has not heard which keys are held.
    if (!timeline.player) this.controls.suit(undefined);
    timeline.record(frame);
    timeline.status = this.status;
    this.latest = frame;
    this.showPlayer();
  }

  private async load(signal: AbortSignal): Promise<void> {
    const progress = (fraction?: number) => this.notices.showStatus("Loading the world…", fraction);
    while (!signal.aborted) {
      try {
        progress(0);
        const scenery = await fetchScenery(signal, progress);
        signal.throwIfAborted();
        this.present(scenery);
        this.notices.hideStatus();
        return;
      } catch (error) {
        if (signal.aborted) return;
        this.notices.showStatus(`The world did not load (${error}). Trying again…`);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  }

  private present(scenery: LoadedScenery): void {
    const { revision, stage, title } = scenery;
    if (stage) {
      const world = new World(scenery, stage, this.timeline(revision));
      this.picture.present(world);
      this.hud.showScenery(title, new Guide(scenery, stage, world.placements));
    } else {
      this.picture.present(new Turntable(scenery));
      this.controls.suit(undefined);
      this.hud.showScenery(title, undefined);
    }
    this.revision = revision;
    this.showPlayer();
    for (const older of this.timelines.keys()) {
      if (older < revision) this.timelines.delete(older);
    }
  }

  private showPlayer(): void {
    const { latest, status } = this;
    const { show } = this.picture;
    if (!latest || !status || !(show instanceof World)) return;
    // A frame of any other revision numbers its instances differently.
    if (show.timeline.player === latest) this.hud.showPlayer(latest, status);
    this.controls.suit(status);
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
