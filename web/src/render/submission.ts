import type { WebGPURenderer } from "three/webgpu";

interface Queue {
  submit(commands: object[]): void;
}

/**
 * Hands the GPU all the passes of `draw` at once. three would submit each by itself, and every
 * submission is a message to another process. All uploads then come before all passes, so no two
 * of them may use one material with different uniforms.
 */
export function submitTogether(renderer: WebGPURenderer, draw: () => void): void {
  const queue = (renderer.backend as { device?: { queue: Queue } }).device?.queue;
  if (!queue) {
    draw();
    return;
  }
  const { submit } = queue;
  const held: object[] = [];
  queue.submit = (commands) => held.push(...commands);
  try {
    draw();
  } finally {
    queue.submit = submit;
    queue.submit(held);
  }
}
