import { Hud } from "./hud/hud";
import { Connection } from "./net/connection";

const hud = new Hud();
new Connection({
  opened: () => hud.hideStatus(),
  closed: () => hud.showStatus("Reconnecting…"),
  notice: (notice) => {
    if (notice.type === "problems") hud.showProblems(notice.reports);
  },
  frame: (frame) => hud.showPlayer(frame),
});
