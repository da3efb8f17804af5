import { element, show } from "../hud/dom";
import type { Chart } from "../protocol";
import { Plot } from "./plot";

const REFRESH_MILLISECONDS = 1000;

/** Money and stock over time, fetched only while they are on show. */
export class Trends {
  private readonly container = element("plots");
  private readonly money = new Plot(this.container, "Money");
  private readonly stock = new Plot(this.container, "Stock");
  private watch: AbortController | undefined;

  start(): void {
    if (this.watch) return;
    this.watch = new AbortController();
    show(this.container, true);
    void this.follow(this.watch.signal);
  }

  stop(): void {
    this.watch?.abort();
    this.watch = undefined;
    show(this.container, false);
  }

  private async follow(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      // One that fails leaves the last in place, and the socket says if the server is away.
      const chart = await fetchChart(signal).catch(() => undefined);
      if (chart) {
        this.money.show(chart.seconds, chart.money);
        this.stock.show(chart.seconds, chart.stock);
      }
      await new Promise((resolve) => setTimeout(resolve, REFRESH_MILLISECONDS));
    }
  }
}

async function fetchChart(signal: AbortSignal): Promise<Chart> {
  return (await fetch("chart", { signal, cache: "no-store" })).json();
}
