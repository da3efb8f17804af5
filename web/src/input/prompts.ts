import type { Choice, Occupation, Prompt, Row, Status } from "../protocol";
import { type PromptedButton, SHORTCUTS, type Shortcut, VERBS } from "./bindings";

/** What a button would do now. The server lists the likeliest first. */
export function promptFor(button: PromptedButton, { prompts }: Status): Prompt | undefined {
  return prompts.find(({ verb }) => VERBS[button].includes(verb));
}

const USUAL_USES: Record<Status["activity"], string> = {
  driving: "exit",
  passenger: "exit",
  sitting: "stand",
  walking: "board",
  swimming: "board",
};

const WORK_VERBS: Partial<Record<Occupation["kind"], string>> = {
  work: "cancel",
  delivery: "deliver",
};

/** Nothing where a button has no meaning, since on a gamepad it may have another. */
const UNPROMPTED: Record<PromptedButton, (status: Status) => string | null> = {
  use: ({ activity }) => USUAL_USES[activity],
  talk: () => "talk",
  work: ({ occupation }) => occupation && (WORK_VERBS[occupation.kind] ?? null),
  share: ({ wallet, scoreboard }) => (wallet && !scoreboard ? "share" : null),
  decline: ({ occupation }) => occupation && "cancel",
  join: ({ scoreboard }) => scoreboard && "join",
  team: ({ scoreboard }) => scoreboard && (scoreboard.charge === null ? "tackle" : "pass"),
};

/** With no prompt it asks all the same, so that the server says why not. */
export function commandFor(button: PromptedButton, status: Status): string | undefined {
  const verb = UNPROMPTED[button](status);
  return promptFor(button, status)?.command ?? (verb ? `act ${verb}` : undefined);
}

/** The first of its kind that would be accepted, or failing that the first. */
export function choiceFor(shortcut: Shortcut, rows: readonly Row[]): Choice | undefined {
  const choices = rows
    .flatMap((row) => row.choices)
    .filter(({ command }) => SHORTCUTS[shortcut].verbs.includes(command.split(" ")[1] ?? ""));
  return choices.find(({ refusal }) => refusal === null) ?? choices[0];
}
