import { Sphere } from "three/webgpu";

const SIZE = 640;
/** More than any world has along one side. */
const ROW = 4096;

export interface Chunk<Item> {
  /** Around everything that has ever been in it. */
  readonly bounds: Sphere;
  readonly items: Item[];
}

/** Things sorted into squares of the map, so that a pass can skip a whole square at once. */
export class Chunks<Item> {
  readonly all: Chunk<Item>[] = [];
  private readonly bySquare = new Map<number, Chunk<Item>>();
  private readonly homes = new Map<Item, Chunk<Item>>();

  /** Adds an item, or notes that it has moved. */
  file(item: Item, sphere: Sphere): void {
    const chunk = this.chunkAt(sphere.center.x, sphere.center.z);
    chunk.bounds.union(sphere);
    const home = this.homes.get(item);
    if (home === chunk) return;
    home?.items.splice(home.items.indexOf(item), 1);
    chunk.items.push(item);
    this.homes.set(item, chunk);
  }

  private chunkAt(x: number, z: number): Chunk<Item> {
    const square = Math.floor(z / SIZE) * ROW + Math.floor(x / SIZE);
    let chunk = this.bySquare.get(square);
    if (!chunk) {
      chunk = { bounds: new Sphere(), items: [] };
      this.bySquare.set(square, chunk);
      this.all.push(chunk);
    }
    return chunk;
  }
}
