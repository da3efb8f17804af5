import type { Prompt, Status } from "../protocol";

export const PROMPTED_BUTTONS = ["use", "talk"] as const;
export type PromptedButton = (typeof PROMPTED_BUTTONS)[number];

/** What a button would do now. The server lists the likeliest first. */
export function promptFor(button: PromptedButton, { prompts }: Status): Prompt | undefined {
  return prompts.find(({ verb }) => (verb === "talk") === (button === "talk"));
}

const USUAL_VERBS: Record<Status["activity"], string> = {
  driving: "exit",
  passenger: "exit",
  sitting: "stand",
  walking: "board",
  swimming: "board",
};

/** With no prompt it asks all the same, so that the server says why not. */
export function commandFor(button: PromptedButton, status: Status): string {
  const verb = button === "talk" ? "talk" : USUAL_VERBS[status.activity];
  return promptFor(button, status)?.command ?? `act ${verb}`;
}
