import type { Page } from "playwright-core";
import { PAD_BUTTONS, type PadButton } from "../../src/input/buttons";
import type { Pixel } from "../../src/input/gestures";
import { boxOf } from "./visit";

export async function middleOf(page: Page, selector: string): Promise<Pixel> {
  const box = await boxOf(page, selector);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Gives the page a touch screen. */
export async function fingersOn(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 2 });
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...points: Pixel[]) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  const tap = async (selector: string) => {
    await touch("touchStart", await middleOf(page, selector));
    await touch("touchEnd");
  };
  return { touch, tap };
}

/** Gives the page a gamepad. */
export function gamepadOn(page: Page) {
  // Returns once the viewer has polled it, which it does not do while it changes its renderer.
  const hold = (...held: PadButton[]) =>
    page.evaluate(
      async (down) => {
        const buttons = down.map((pressed) => ({ pressed, value: Number(pressed) }));
        const pads = [null, { mapping: "standard", axes: [], buttons }];
        dispatchEvent(new Event("gamepadconnected"));
        await new Promise<void>((polled) => {
          Reflect.set(navigator, "getGamepads", () => {
            polled();
            return pads;
          });
        });
      },
      PAD_BUTTONS.map((name) => held.includes(name)),
    );
  const press = async (...names: PadButton[]) => {
    for (const name of names) await hold(name).then(() => hold());
  };
  return { hold, press };
}
