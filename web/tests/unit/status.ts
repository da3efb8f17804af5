import type { Scoreboard, Status } from "../../src/protocol";

/** A football match that has just begun, but for some changes. */
export function scoreboard(changes: Partial<Scoreboard>): Scoreboard {
  return {
    kind: "football",
    period: "playing",
    round: 1,
    home: 0,
    away: 0,
    practice: 0,
    score_to: 5,
    seconds_left: 180,
    charge: null,
    true_charges: null,
    ball: 0,
    target: [0, 0, 0],
    ...changes,
  };
}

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
