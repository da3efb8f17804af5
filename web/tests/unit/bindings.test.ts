import assert from "node:assert/strict";
import { test } from "node:test";
import { BINDINGS, inputLine, type Mode, modeOf } from "../../src/input/bindings";
import { BUTTONS, type Button } from "../../src/input/buttons";
import { glyphsOf } from "../../src/input/glyphs";
import { gripOn, LOOSE } from "../../src/input/grip";
import { choiceFor, commandFor } from "../../src/input/prompts";
import type { Occupation } from "../../src/protocol";
import { scoreboard, status } from "./status";

const FACING_MINUS_Z = -Math.PI / 2;
const MODES = Object.keys(BINDINGS) as Mode[];

/** The inputs that are not zero. */
function active(mode: Mode, held: Button[], yaw = 0): string {
  const [, ...fields] = inputLine(mode, gripOn(new Set(held)), yaw).split(" ");
  return fields.filter((field) => !field.endsWith("=0")).join(" ");
}

function promptsTo(...actions: string[]) {
  return actions.map((words) => ({
    verb: words.replace(/ .*/, ""),
    command: `act ${words}`,
    instance: 0,
  }));
}

test("with nothing held, every input is released", () => {
  const line =
    "input throttle=0 steer=0 brake=0 move_x=0 move_y=0 run=0 jump=0 boost=0 climb=0 charge=0";
  for (const mode of MODES) assert.equal(inputLine(mode, LOOSE, 2), line);
});

test("driving ignores the camera, and right raises the heading", () => {
  assert.equal(active("car", ["forward", "right"], 1), "throttle=1 steer=1");
  assert.equal(active("boat", ["back", "left"]), "throttle=-1 steer=-1");
});

test("walking is relative to the camera, and no faster on a diagonal", () => {
  assert.equal(active("walking", ["forward"], FACING_MINUS_Z), "move_y=-1");
  assert.equal(active("swimming", ["right"], FACING_MINUS_Z), "move_x=1");
  assert.equal(active("walking", ["forward", "right"]), "move_x=0.707 move_y=0.707");
});

test("a stick that is half tilted asks for half a stride", () => {
  assert.match(inputLine("walking", { ...LOOSE, ahead: 0.5 }, 0), / move_x=0.5 move_y=0 /);
});

test("opposite keys cancel", () => {
  assert.equal(active("walking", ["left", "right"]), "");
  assert.equal(active("plane", ["primary", "secondary"]), "");
});

test("Space and Shift suit each mode", () => {
  const meanings = MODES.map((mode) => [
    mode,
    [active(mode, ["primary"]), active(mode, ["secondary"])],
  ]);
  assert.deepEqual(Object.fromEntries(meanings), {
    walking: ["jump=1", "run=1"],
    practice: ["jump=1", "run=1"],
    match: ["jump=1", "run=1"],
    swimming: ["", "run=1"],
    car: ["brake=1", "boost=1"],
    bicycle: ["jump=1", ""],
    skateboard: ["jump=1", ""],
    scooter: ["jump=1", ""],
    boat: ["jump=1", ""],
    plane: ["climb=1", "climb=-1"],
    passenger: ["", ""],
    sitting: ["", ""],
  });
});

test("a driver's mode is the vehicle, and anyone else's the activity", () => {
  assert.equal(modeOf(status({ activity: "driving", vehicle: "plane" })), "plane");
  assert.equal(modeOf(status({ activity: "passenger" })), "passenger");
});

test("no key has two meanings", () => {
  const keys = Object.values(BUTTONS).flatMap((button) => button.keys);
  assert.equal(new Set(keys).size, keys.length);
});

test("glyphs are those of the device", () => {
  assert.deepEqual(glyphsOf("stick", "keyboard"), ["W", "A", "S", "D"]);
  assert.deepEqual(glyphsOf("secondary", "keyboard"), ["Shift"]);
  assert.deepEqual(glyphsOf("use", "gamepad"), ["Y"]);
  assert.deepEqual(glyphsOf("recover", "gamepad"), []);
  assert.deepEqual(glyphsOf("use", "touch"), []);
});

test("each key takes the first prompt of its own verbs", () => {
  const prompts = promptsTo(
    "deliver",
    "shoot",
    "talk ann",
    "sit bench",
    "board bus",
    "talk bo",
    "call",
  );
  assert.equal(commandFor("work", status({ prompts })), "act deliver");
  assert.equal(commandFor("team", status({ prompts })), "act call");
  assert.equal(commandFor("use", status({ prompts })), "act sit bench");
  assert.equal(commandFor("talk", status({ prompts })), "act talk ann");
});

test("with no prompt, the server is asked for the likeliest thing", () => {
  assert.equal(commandFor("use", status({})), "act board");
  assert.equal(commandFor("use", status({ activity: "passenger" })), "act exit");
  assert.equal(commandFor("talk", status({})), "act talk");
});

test("a sports ground has its own modes, in which a shot is charged", () => {
  assert.equal(modeOf(status({ scoreboard: scoreboard({}) })), "match");
  assert.equal(modeOf(status({ scoreboard: scoreboard({ period: "resting" }) })), "practice");
  assert.deepEqual([active("practice", ["shoot"]), active("car", ["shoot"])], ["charge=1", ""]);
});

test("of two meanings on one button of a gamepad, only one applies", () => {
  const onGround = status({ scoreboard: scoreboard({}), prompts: promptsTo("rest") });
  assert.deepEqual(
    [commandFor("join", onGround), commandFor("share", onGround)],
    ["act rest", undefined],
  );
  assert.equal(commandFor("team", status({ activity: "driving" })), undefined);
});

test("H cancels a batch but never a delivery or a repair, and X gives up any", () => {
  const busy = (kind: Occupation["kind"]) =>
    status({ occupation: { kind, doing: "", progress: 0, waiting: null, destination: null } });
  assert.equal(commandFor("work", busy("work")), "act cancel");
  assert.equal(commandFor("work", busy("delivery")), "act deliver");
  assert.equal(commandFor("work", busy("repair")), undefined);
  assert.equal(commandFor("decline", busy("repair")), "act cancel");
});

test("a shortcut takes the first choice that would be accepted, or else asks for the first", () => {
  const row = (good: string, refusal: string | null) => ({
    title: good,
    detail: "",
    choices: [
      { label: "", command: `act buy stall ${good}`, refusal: "closed" },
      { label: "", command: `act sell stall ${good}`, refusal },
    ],
  });
  const rows = [row("bun", "you have none"), row("jam", null)];
  assert.equal(choiceFor("sell", rows)?.command, "act sell stall jam");
  assert.equal(choiceFor("buy", rows)?.command, "act buy stall bun");
  assert.equal(choiceFor("eat", rows), undefined);
});
