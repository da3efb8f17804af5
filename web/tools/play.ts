import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const BINARY =
  process.env.ONEIRO || fileURLToPath(new URL("../../target/release/oneiro", import.meta.url));

export interface Server {
  url: string;
  stop(): Promise<void>;
}

/** Starts `oneiro play` on a free port and waits for its URL. */
export async function play(file: string): Promise<Server> {
  const child = spawn(BINARY, ["play", file, "--no-open", "--no-save", "--listen", "127.0.0.1:0"], {
    stdio: ["ignore", "pipe", "pipe"],
  });
  await once(child, "spawn");
  const closed = once(child, "close");
  let complaints = "";
  child.stderr.on("data", (text) => {
    complaints += text;
  });

  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      const found = line.match(/http:\/\/\S+/);
      if (found) resolve(found[0]);
    });
    void closed.then(() => reject(new Error(`${BINARY} ended without a URL\n${complaints}`)));
  });
  return {
    url,
    async stop() {
      child.kill();
      await closed;
    },
  };
}
