import { device } from "../input/device";
import { PROMPTED_BUTTONS, promptFor } from "../input/prompts";
import type { Status } from "../protocol";
import { element, make, show } from "./dom";
import { verbText } from "./format";
import type { Guide } from "./guide";
import { keysFor } from "./legend";

/** Offers what is in reach. Each offer is also a button, which is how it is taken by touch. */
export function showPrompts(status: Status, guide: Guide): void {
  for (const button of PROMPTED_BUTTONS) {
    const [offer, prompt] = [element(button), promptFor(button, status)];
    show(offer, prompt !== undefined);
    if (!prompt) continue;
    const [verb, label] = [verbText(prompt, status.vehicle), guide.labelOf(prompt.instance)];
    // A tap is lost if what is under the finger is replaced.
    const content = JSON.stringify([device.value, verb, label]);
    if (offer.dataset.content === content) continue;
    offer.dataset.content = content;
    offer.dataset.verb = prompt.verb;
    offer.replaceChildren(keysFor(button), make("b", "", verb), " ", make("span", "thing", label));
  }
}
