import { Client } from "./client";
import { Handle } from "./handle";
import { element, Hud } from "./hud/hud";
import { Picture } from "./picture";
import { Screen } from "./render/screen";

const options = new URLSearchParams(location.search);
const hud = new Hud();
const screen = new Screen(element("screen"), options.has("webgl"));
const picture = new Picture(screen);
// The scenery downloads while the renderer starts.
const client = new Client(picture, hud);

screen.start().then(
  () => {
    window.oneiro = new Handle(client, picture);
    if (!options.has("manual")) drawContinuously();
  },
  (error) => {
    console.error(error);
    hud.showNoGraphics();
  },
);

function drawContinuously(): void {
  let previous: number | undefined;
  const draw = (now: number) => {
    requestAnimationFrame(draw);
    picture.draw((now - (previous ?? now)) / 1000);
    previous = now;
  };
  requestAnimationFrame(draw);
}
