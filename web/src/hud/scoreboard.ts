import type { Scoreboard } from "../protocol";
import { element, fill, flash, show, write } from "./dom";
import { minutesText } from "./format";

/** The score, the clock, and the power of the shot being made. */
export function showScoreboard(board: Scoreboard | null, before?: Scoreboard | null): void {
  show(element("scoreboard"), board !== null);
  show(element("power"), board !== null && board.charge !== null);
  if (!board) return;
  const hasMatch = board.period !== null && board.period !== "ready";
  show(element("match"), hasMatch);
  write(element("home"), String(board.home));
  write(element("away"), String(board.away));
  write(element("time-left"), minutesText(board.seconds_left));
  show(element("practice"), board.period !== "playing");
  write(element("practice-score"), String(board.practice));
  show(element("period"), hasMatch);
  write(element("period"), periodText(board));
  show(element("true-throw"), board.true_charges !== null);
  if (board.true_charges && before?.ball !== board.ball) {
    const [least, most] = board.true_charges;
    element("true-throw").style.inset = `0 ${100 * (1 - most)}% 0 ${100 * least}%`;
  }
  fill(element("power-bar"), board.charge ?? 0);

  const news = before?.ball === board.ball && newsOf(board, before);
  if (news) flash(element("cheer"), news.text, news.isGood);
}

export function periodText({ period, round, score_to, home, away }: Scoreboard): string {
  if (period === "resting") return "Resting";
  if (period !== "finished") return `Match ${round} · first to ${score_to}`;
  return home === away ? "A draw" : home > away ? "You won" : "You lost";
}

/** What has just happened on a ground, if it is worth a shout. */
export function newsOf(board: Scoreboard, before: Scoreboard) {
  if (board.period === "finished" && before.period === "playing") {
    return { text: periodText(board), isGood: board.home > board.away };
  }
  const points = Math.max(board.home - before.home, board.practice - before.practice);
  if (points > 0) {
    return { text: board.kind === "football" ? "Goal!" : `${points} points!`, isGood: true };
  }
  return board.away > before.away ? { text: "They score", isGood: false } : undefined;
}
