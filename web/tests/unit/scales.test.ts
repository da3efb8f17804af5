import assert from "node:assert/strict";
import { test } from "node:test";
import { ceilingOver, stepPath } from "../../src/pages/scales";

test("an axis ends at a round number, whose half is whole", () => {
  const counts = [Number.NEGATIVE_INFINITY, 0, 7, 10, 11, 105, 1000, 81_000];
  assert.deepEqual(counts.map(ceilingOver), [2, 2, 8, 10, 12, 120, 1000, 100_000]);
});

test("a line steps where its count changes", () => {
  assert.equal(stepPath([10, 11, 12, 14], [5, 5, 10, 0], 10), "M0 50H50V0H100V100H100");
});

test("one sample is a level line, and none is no line", () => {
  assert.deepEqual([stepPath([3], [1], 2), stepPath([], [], 2)], ["M0 50H100", ""]);
});
