import { Vector3 } from "three/webgpu";
import type { Lens } from "../camera/lens";
import {
  BINDINGS,
  CAMERA_HINTS,
  MENU_HINTS,
  modeOf,
  PAGES_HINT,
  SHORTCUT_HINTS,
} from "../input/bindings";
import type { Panel, Panels } from "../input/controls";
import { device } from "../input/device";
import { promptFor } from "../input/prompts";
import { Atlas } from "../map/atlas";
import { Minimap } from "../map/minimap";
import type { Frame } from "../net/frame";
import { Book } from "../pages/book";
import type { Status } from "../protocol";
import { TICKS_PER_SECOND } from "../units";
import { Bubbles } from "./bubbles";
import { showDashboard } from "./dashboard";
import { element, show, write } from "./dom";
import type { Guide, Sight } from "./guide";
import { lapsInView, showLaps } from "./laps";
import { Legend } from "./legend";
import { Menu } from "./menu";
import { showPrompts } from "./prompts";
import { showPurse } from "./purse";
import { showScoreboard } from "./scoreboard";
import { offerToGiveUp, showTask } from "./task";
import { Waypoints } from "./waypoints";

/** Units a second. Above it, what is only of use at rest gets out of the way. */
const MOVING_SPEED = 20;
/** Figures that changed more often than this would be no easier to read. */
const TICKS_PER_READING = 5;

/** Everything that is written over a world. Text from its author only ever goes in as text. */
export class Hud implements Panels {
  readonly book: Book;
  private readonly legend = new Legend(element("legend"));
  private readonly bubbles = new Bubbles();
  private readonly waypoints = new Waypoints();
  private readonly minimap = new Minimap();
  private readonly atlas = new Atlas(() => this.sight);
  private readonly menu: Menu;
  private guide: Guide | undefined;
  private player: { frame: Frame; status: Status } | undefined;
  private destination: Vector3 | undefined;
  /** When the figures were last written. */
  private readingTick = 0;

  constructor(send: (line: string) => void) {
    this.menu = new Menu(send);
    this.book = new Book(send);
    offerToGiveUp(send);
    device.onChange((name) => {
      document.body.dataset.device = name;
      if (this.player && this.guide) showPrompts(this.player.status, this.guide);
    });
  }

  get openPanel(): Panel | undefined {
    return [this.menu, this.atlas, this.book].find(({ isOpen }) => isOpen);
  }

  openMap(): void {
    if (this.sight) this.atlas.open();
  }

  /** Without a guide there is no world, only a turntable. */
  showScenery(title: string, guide: Guide | undefined): void {
    document.title = title ? `${title} · Oneiro` : "Oneiro";
    for (const heading of document.querySelectorAll(".world-title")) write(heading, title);
    // Instances are numbered afresh.
    if (this.guide) this.bubbles.show([], this.guide);
    this.guide = guide;
    this.player = undefined;
    if (guide) return;
    this.closePanels();
    this.legend.show(CAMERA_HINTS);
    show(element("play"), false);
  }

  showPlayer(frame: Frame, status: Status): void {
    const { guide, player } = this;
    if (!guide) return;
    const hasStartedOver = player !== undefined && frame.tick < player.frame.tick;
    if (hasStartedOver) this.book.bookmark.put(undefined);
    const before = hasStartedOver ? undefined : player;
    this.player = { frame, status };
    const isDue = Math.abs(frame.tick - this.readingTick) >= TICKS_PER_READING;
    if (isDue || status !== before?.status) this.showFigures(frame, status, guide);
    if (status === before?.status) return;

    if (!before || modeOf(status) !== modeOf(before.status)) this.showControls(status);
    show(element("play"), true);
    write(element("room"), guide.labelOf(status.room));
    showPrompts(status, guide);
    this.showAffairs(status, before?.status);
    this.bubbles.show(status.speech, guide);
    this.menu.showPaused(status.paused);
  }

  closePanels(): void {
    this.menu.showPaused(false);
    this.atlas.close();
    this.book.close();
  }

  /** Lines up with a new picture all that points into it. */
  draw(lens: Lens): void {
    const { sight, player } = this;
    if (!sight || !player) return;
    this.minimap.follow(sight, modeOf(player.status), lens.yaw);
    this.bubbles.place(sight.guide, lens);
    this.waypoints.place(sight, player.status.scoreboard, lens);
  }

  private showControls(status: Status): void {
    const bindings = BINDINGS[modeOf(status)];
    const [pages, shortcuts] = status.wallet ? [[PAGES_HINT], SHORTCUT_HINTS] : [[], []];
    document.body.dataset.activity = status.activity;
    this.legend.show([...bindings, ...pages, ...MENU_HINTS]);
    this.menu.suit([...bindings, ...pages, ...shortcuts]);
  }

  private showAffairs(status: Status, before?: Status): void {
    const { wallet, occupation, scoreboard } = status;
    // An offer of a meal will not wait.
    if (promptFor("decline", status) && !(before && promptFor("decline", before)))
      this.book.close();
    showPurse(wallet, before?.wallet);
    showTask(occupation);
    showScoreboard(scoreboard, before?.scoreboard);
    this.book.show(wallet);
    this.destination = occupation?.destination ? new Vector3(...occupation.destination) : undefined;
  }

  private showFigures(frame: Frame, status: Status, guide: Guide): void {
    this.readingTick = frame.tick;
    showDashboard(frame, status);
    showLaps(this.sight?.laps, frame.tick / TICKS_PER_SECOND, guide.checkpoints.length);
    document.body.classList.toggle("moving", Math.abs(frame.speed) > MOVING_SPEED);
  }

  private get sight(): Sight | undefined {
    const { guide, player } = this;
    const followed = player && guide?.placements[player.frame.followed];
    if (!guide || !followed) return undefined;
    const laps = lapsInView(player.status, guide.checkpoints, followed.pose.position);
    const destination = this.destination ?? this.book.bookmark.position;
    return { guide, followed, laps, goal: laps && guide.checkpoints[laps.next], destination };
  }
}
