import type { Notice } from "../protocol";
import { Frame } from "./frame";

const FIRST_RETRY_MILLISECONDS = 250;
const LONGEST_RETRY_MILLISECONDS = 4000;

export interface Listener {
  opened(): void;
  closed(): void;
  notice(notice: Notice): void;
  frame(frame: Frame): void;
}

/** The socket to the server, opened again whenever it closes. */
export class Connection {
  private socket: WebSocket;
  private retryMilliseconds = FIRST_RETRY_MILLISECONDS;

  constructor(private readonly listener: Listener) {
    this.socket = this.open();
  }

  /** Sends one console line. While the server is away it is dropped: it would arrive stale. */
  send(line: string): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(line);
  }

  private open(): WebSocket {
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.retryMilliseconds = FIRST_RETRY_MILLISECONDS;
      this.listener.opened();
    };
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (typeof data === "string") this.listener.notice(JSON.parse(data));
      else this.listener.frame(new Frame(data));
    };
    socket.onclose = () => {
      this.listener.closed();
      setTimeout(() => {
        this.socket = this.open();
      }, this.retryMilliseconds);
      this.retryMilliseconds = Math.min(2 * this.retryMilliseconds, LONGEST_RETRY_MILLISECONDS);
    };
    return socket;
  }
}
