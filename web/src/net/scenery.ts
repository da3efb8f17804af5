import type { Scenery } from "../protocol";

const LENGTH_BYTES = 4;

/** The scenery's description, and the body that its slices point into. */
export interface LoadedScenery extends Scenery {
  readonly body: Uint8Array;
}

/** Reports a fraction from 0 to 1, or nothing where the server did not give a length. */
export type Progress = (fraction?: number) => void;

export async function fetchScenery(signal: AbortSignal, progress: Progress) {
  const response = await fetch("scenery", { signal, cache: "no-store" });
  return decodeScenery(await download(response, progress));
}

export async function download(response: Response, progress: Progress): Promise<ArrayBuffer> {
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const total = Number(response.headers.get("content-length"));
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      received += chunk.byteLength;
      progress(total > 0 ? Math.min(received / total, 1) : undefined);
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

export function decodeScenery(bytes: ArrayBuffer): LoadedScenery {
  const length = new DataView(bytes).getUint32(0, true);
  const json = new TextDecoder().decode(new Uint8Array(bytes, LENGTH_BYTES, length));
  const scenery: Scenery = JSON.parse(json);
  return { ...scenery, body: new Uint8Array(bytes, LENGTH_BYTES + length) };
}
