import { PROMPTED_BUTTONS } from "../input/bindings";
import type { Button } from "../input/buttons";
import { device } from "../input/device";
import { promptFor } from "../input/prompts";
import { counterAtHand } from "../pages/counter";
import type { Status } from "../protocol";
import { element, make, show, write } from "./dom";
import { sentence, verbText } from "./format";
import type { Guide } from "./guide";
import { keysFor } from "./legend";

/** The invitation that these answer already says whose it is. */
const ANSWERS = ["accept", "decline"];

interface Offer {
  readonly verb: string;
  readonly words: string;
  readonly thing: string;
}

/** Offers what is in reach. Each offer is also a button, which is how it is taken by touch. */
export function showPrompts(status: Status, guide: Guide): void {
  for (const button of PROMPTED_BUTTONS) {
    const prompt = promptFor(button, status);
    const offer = prompt && {
      verb: prompt.verb,
      words: verbText(prompt, status.vehicle),
      thing: ANSWERS.includes(prompt.verb) ? "" : guide.labelOf(prompt.instance),
    };
    showOffer(button, offer);
  }
  const counter = status.activity === "walking" ? counterAtHand(status.wallet) : undefined;
  showOffer(
    "pages",
    counter && { verb: counter.page, words: sentence(counter.page), thing: counter.title },
  );
  const invitation = promptFor("decline", status);
  show(element("invitation"), invitation !== undefined);
  if (invitation) write(element("host"), guide.labelOf(invitation.instance));
}

function showOffer(button: Button, offer: Offer | undefined): void {
  const target = element(button);
  show(target, offer !== undefined);
  if (!offer) return;
  // A tap is lost if what is under the finger is replaced.
  const content = JSON.stringify([device.value, offer]);
  if (target.dataset.content === content) return;
  target.dataset.content = content;
  target.dataset.verb = offer.verb;
  const [words, thing] = [make("b", "", offer.words), make("span", "thing", offer.thing)];
  target.replaceChildren(keysFor(button), words, " ", thing);
}
