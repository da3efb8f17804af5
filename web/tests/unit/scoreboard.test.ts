import assert from "node:assert/strict";
import { test } from "node:test";
import { newsOf } from "../../src/hud/scoreboard";
import type { Scoreboard } from "../../src/protocol";
import { scoreboard } from "./status";

const news = (before: Partial<Scoreboard>, after: Partial<Scoreboard>) =>
  newsOf(scoreboard(after), scoreboard(before))?.text;

test("a score is announced, for either side and in practice", () => {
  assert.equal(news({}, { home: 1 }), "Goal!");
  assert.equal(news({}, { away: 1 }), "They score");
  assert.equal(news({}, { kind: "basketball", practice: 3 }), "3 points!");
});

test("the goal that ends a match gives way to the result", () => {
  assert.equal(news({ home: 4 }, { home: 5, period: "finished" }), "You won");
  assert.equal(news({}, { period: "finished" }), "A draw");
});

test("a new match is no news", () => {
  assert.equal(news({ home: 5, away: 2, period: "finished" }, { round: 2 }), undefined);
});
