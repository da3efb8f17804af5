import { Vector3 } from "three/webgpu";
import type { Pages, Section } from "../protocol";

/** The market that the player has chosen to head for. */
export class Bookmark {
  position: Vector3 | undefined;

  isOn({ position }: Section): boolean {
    return position !== null && this.position?.equals(new Vector3(...position)) === true;
  }

  put(section: Section | undefined): void {
    this.position = section?.position ? new Vector3(...section.position) : undefined;
  }

  /** It is done with once the player is there, or a reload has taken the market away. */
  follow(pages: Pages | undefined): void {
    if (!this.position) return;
    const sections = pages ? Object.values(pages).flat() : [];
    if (!sections.some((section) => this.isOn(section) && !section.is_near)) this.put(undefined);
  }
}
