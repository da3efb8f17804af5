import { Color, SRGBColorSpace } from "three/webgpu";

/** The linear colour of three sRGB bytes. */
export function colorOf([red, green, blue]: readonly [number, number, number]): Color {
  return new Color().setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);
}
