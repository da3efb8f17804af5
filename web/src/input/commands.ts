export type Control = "forward" | "back" | "left" | "right" | "run" | "jumpOrBrake";

/**
 * The `input` line for the controls that are held. It names every input, so that none is left held
 * after getting in or out. `yaw` is the heading that is forward on the screen.
 */
export function inputLine(held: ReadonlySet<Control>, driving: boolean, yaw: number): string {
  const amount = (control: Control) => Number(held.has(control));
  const ahead = amount("forward") - amount("back");
  const right = amount("right") - amount("left");
  const drive = Number(driving);
  const walk = Number(!driving);
  const stride = walk / (Math.hypot(ahead, right) || 1);
  const inputs = {
    throttle: drive * ahead,
    steer: drive * right,
    brake: drive * amount("jumpOrBrake"),
    move_x: stride * (ahead * Math.cos(yaw) - right * Math.sin(yaw)),
    move_y: stride * (ahead * Math.sin(yaw) + right * Math.cos(yaw)),
    run: amount("run"),
    jump: walk * amount("jumpOrBrake"),
  };
  const fields = Object.entries(inputs).map(([name, value]) => `${name}=${+value.toFixed(3)}`);
  return `input ${fields.join(" ")}`;
}
