import type { Status } from "../../src/protocol";

/** Someone on foot with nothing in reach, but for some changes. */
export function status(changes: Partial<Status>): Status {
  return {
    paused: false,
    activity: "walking",
    vehicle: null,
    prompts: [],
    speech: [],
    room: null,
    boost: null,
    laps: null,
    wallet: null,
    occupation: null,
    scoreboard: null,
    ...changes,
  };
}
