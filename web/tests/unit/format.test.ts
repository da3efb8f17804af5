import assert from "node:assert/strict";
import { test } from "node:test";
import { clockText, distanceText, lapTimeText, speedText, verbText } from "../../src/hud/format";

test("speed is in km/h, in reverse too", () => {
  assert.deepEqual([0, 269, -120, -0.1].map(speedText), ["0", "97", "43", "0"]);
});

test("the clock never shows a 60th minute or a 24th hour", () => {
  assert.deepEqual([0, 9.5, 13.999, 24].map(clockText), ["00:00", "09:30", "13:59", "00:00"]);
});

test("lap times carry as they round", () => {
  const texts = [7.25, 59.999, 754.1, -0.001, null].map(lapTimeText);
  assert.deepEqual(texts, ["0:07.25", "1:00.00", "12:34.10", "0:00.00", "–"]);
});

test("distances turn to kilometres", () => {
  assert.deepEqual([44, 9994, 9996, 23400].map(distanceText), ["4 m", "999 m", "1.0 km", "2.3 km"]);
});

test("verbs suit the vehicle, and any other is shown as it comes", () => {
  assert.equal(verbText({ verb: "exit" }, "car"), "Get out");
  assert.equal(verbText({ verb: "exit" }, "bicycle"), "Get off");
  assert.equal(verbText({ verb: "talk" }, null), "Talk");
});
