import { renderGroup, uniform } from "three/tsl";
import { Color, Matrix4, type Node, Vector3 } from "three/webgpu";

// Shared uniforms are uploaded once in a pass, and not once for each draw.

export const sharedFloat = (value = 0) => uniform(value).setGroup(renderGroup);
export const sharedVector = () => uniform(new Vector3()).setGroup(renderGroup);
export const sharedMatrix = () => uniform(new Matrix4()).setGroup(renderGroup);

export function sharedColor() {
  const node: unknown = uniform(new Color()).setGroup(renderGroup);
  return node as Node<"vec3"> & { value: Color };
}

/**
 * Seconds, for all that moves by itself. It is not the renderer's clock: it stops with the world and
 * under reduced motion, and a still picture comes out the same every time.
 */
export const clock = sharedFloat();
