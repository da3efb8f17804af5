import assert from "node:assert/strict";
import { test } from "node:test";
import { Pose } from "../../src/motion/pose";
import { Frame } from "../../src/net/frame";
import { decodeScenery, download } from "../../src/net/scenery";
import { frame } from "./wire";

test("a frame gives back its header and poses", () => {
  const read = frame(
    90,
    [
      { instance: 4, position: [0, 0, 0] },
      { instance: 7, position: [1, 2, 3], rotation: [0.5, -0.5, 0.25, 0.75], hidden: true },
    ],
    { revision: 3, followed: 7, hour: 18, speed: 55 },
  );
  const { revision, tick, followed, hour, speed, poseCount } = read;
  assert.deepEqual(
    { revision, tick, followed, hour, speed, poseCount },
    { revision: 3, tick: 90, followed: 7, hour: 18, speed: 55, poseCount: 2 },
  );
  const pose = new Pose();
  assert.equal(read.readPose(1, pose), 7);
  assert.deepEqual(pose.position.toArray(), [1, 2, 3]);
  assert.deepEqual(pose.rotation.toArray(), [0.5, -0.5, 0.25, 0.75]);
  assert.equal(pose.shown, false);
});

test("a frame that is cut short is rejected", () => {
  assert.throws(() => new Frame(new ArrayBuffer(4)), /4 bytes/);
  assert.throws(() => new Frame(new ArrayBuffer(55)), /55 bytes/);
});

test("the scenery's body starts after the JSON's bytes, not its characters", () => {
  const json = Buffer.from('{"revision":2,"title":"Café","models":[],"stage":null} ');
  const bytes = Uint8Array.of(json.length, 0, 0, 0, ...json, 1, 2, 3, 4);
  const { title, body } = decodeScenery(bytes.buffer);
  assert.equal(title, "Café");
  assert.deepEqual([...body], [1, 2, 3, 4]);
});

async function progressOf(headers: Record<string, string>) {
  const body = new ReadableStream({
    start(output) {
      output.enqueue(Uint8Array.of(1));
      output.enqueue(Uint8Array.of(2, 3, 4));
      output.close();
    },
  });
  const reports: (number | undefined)[] = [];
  const bytes = await download(new Response(body, { headers }), (share) => reports.push(share));
  assert.deepEqual([...new Uint8Array(bytes)], [1, 2, 3, 4]);
  return reports;
}

test("a download reports its progress where it knows the length", async () => {
  assert.deepEqual(await progressOf({ "content-length": "4" }), [0.25, 1]);
  assert.deepEqual(await progressOf({}), [undefined, undefined]);
});

test("a refused download names the status", async () => {
  const refusal = new Response("", { status: 404 });
  await assert.rejects(download(refusal, assert.ifError), /404/);
});
