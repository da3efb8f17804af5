import assert from "node:assert/strict";
import { test } from "node:test";
import { stepPath } from "../../src/pages/line";

test("a line steps where its count changes, and fills the height however little that is", () => {
  const path = stepPath([10, 11, 12, 13, 14], [5001, 5001, 5002, 5000, 5000]);
  assert.equal(path, "M0 50H50V0H75V100H100");
});

test("a count that never changes is a level line, and no samples are no line", () => {
  assert.deepEqual([stepPath([3], [1]), stepPath([], [])], ["M0 50H100", ""]);
});
