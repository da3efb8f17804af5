import { Client } from "./client";
import { Handle } from "./handle";
import { element } from "./hud/dom";
import { Notices } from "./hud/notices";
import { Picture } from "./picture";
import { remember } from "./remember";
import { Screen } from "./render/screen";
import { QUALITIES, settings } from "./settings";

const options = new URLSearchParams(location.search);
if (!options.has("quality")) remember("quality", settings.quality, QUALITIES);
remember("reducedMotion", settings.reducedMotion, [false, true]);

const notices = new Notices();
const screen = new Screen(element("screen"), options.has("webgl"));
const picture = new Picture(screen);
// The scenery downloads while the renderer starts.
const client = new Client(picture, notices);

screen.start().then(
  () => {
    window.oneiro = new Handle(client, picture);
    screen.onFrame = (seconds) => {
      client.controls.advance(seconds);
      if (!options.has("manual")) picture.draw(seconds);
    };
  },
  (error) => {
    console.error(error);
    notices.showNoGraphics();
  },
);
