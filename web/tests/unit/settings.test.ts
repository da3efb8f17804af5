import assert from "node:assert/strict";
import { test } from "node:test";
import { qualityIn, Setting } from "../../src/settings";

test("the address chooses a tier, and nonsense leaves the default", () => {
  const queries = ["?webgl&quality=low", "?quality=high", "?quality=ultra", ""];
  assert.deepEqual(queries.map(qualityIn), ["low", "high", "medium", "medium"]);
});

test("a listener hears each change until it stops listening", () => {
  const setting = new Setting(1);
  const heard: number[] = [];
  const stop = setting.onChange((value) => heard.push(value));
  for (const value of [1, 2, 2, 3]) setting.value = value;
  stop();
  setting.value = 4;
  assert.deepEqual(heard, [2, 3]);
});
