import { If, Loop, positionWorld, select, smoothstep, vec2, vec3 } from "three/tsl";
import { Color, MathUtils, type Node, Vector3 } from "three/webgpu";
import type { Lamp } from "../../protocol";
import { colorOf } from "../colors";
import type { Placement } from "../placement";
import type { Sprites } from "../sprites";
import { Table } from "../table";
import { sharedVector } from "../uniforms";
import { daylight } from "./daylight";

const CELL = 40;
const LAMPS_PER_CELL = 4;
const BRIGHTNESS = 2.2;
/** A pool's soft rim ends this many radii out, which puts its visible edge at about one. */
const REACH = 1.6;
/** Water looks for the lamps that it mirrors at this height above it. */
const USUAL_HEIGHT = 34;
/** A room's light reaches the inside of its walls, and not the outside. */
const WALL_SKIN = 0.4;

/** Row 0 is no lamp. A lamp that is not in a room has a `room` of zeros. */
const lamps = new Table(["source", "color", "room", "extent"]);
/** For each cell of the map, the rows of the lamps that reach it. */
const cells = new Table(["lamps"]);
/** Cells along X, nothing, and cells along Z. */
const grid = sharedVector();

interface Light {
  row: number;
  placement: Placement;
  source: Vector3;
  radius: number;
  color: Color;
  on: boolean;
}

/** The lamps of a stage. A fragment looks up the few that reach it, so hundreds cost no more. */
export class Lamps {
  private readonly lights: Light[] = [];

  constructor(placements: readonly Placement[], [width, depth]: readonly [number, number]) {
    for (const placement of placements) {
      const { lamp } = placement.shape;
      if (lamp) this.lights.push(light(this.lights.length + 1, placement, lamp));
    }
    lamps.allocate(this.lights.length + 1);
    this.lights.forEach(describe);
    const size = grid.value.set(width, 0, depth).divideScalar(CELL).ceil();
    cells.allocate(size.x * size.z);
    for (const [cell, [a = 0, b, c, d]] of lampsByCell(this.lights, size)) {
      cells.write(cell, "lamps", a, b, c, d);
    }
  }

  /** Switches off those that are broken, and hangs a halo on each that shines outdoors. */
  shine(sprites: Sprites): void {
    const night = daylight.night.value;
    for (const it of this.lights) {
      const { pose, shape } = it.placement;
      if (it.on !== (pose.shown && !pose.broken)) {
        it.on = !it.on;
        describe(it);
      }
      if (it.on && night > 0 && !shape.room) {
        sprites.glow(it.source, 5 + 0.2 * it.radius, it.color, 0.9 * night);
      }
    }
  }
}

function light(row: number, placement: Placement, { at, radius, color }: Lamp): Light {
  const source = new Vector3(...at).applyMatrix4(placement.matrix);
  return {
    row,
    placement,
    source,
    radius: radius * placement.scale,
    color: colorOf(color),
    on: true,
  };
}

const shining = new Color();

function describe({ row, placement, source, radius, color, on }: Light): void {
  const { shape, pose, matrix, scale } = placement;
  shining.copy(color).multiplyScalar(on ? BRIGHTNESS : 0);
  lamps.write(row, "source", source.x, source.y, source.z, radius);
  lamps.write(row, "color", shining.r, shining.g, shining.b, source.y - pose.position.y);
  if (!shape.room) return;
  const middle = shape.room.getCenter(new Vector3()).applyMatrix4(matrix);
  const half = shape.room.getSize(new Vector3()).multiplyScalar(scale / 2);
  half.addScalar(WALL_SKIN);
  lamps.write(row, "room", middle.x, middle.y, middle.z, 1);
  lamps.write(row, "extent", half.x, half.y, half.z, pose.heading);
}

/** Where too many reach a cell, it keeps those that light it most. */
function lampsByCell(lights: readonly Light[], size: Vector3): Map<number, number[]> {
  const reaching = new Map<number, { row: number; faintness: number }[]>();
  for (const { row, source, radius, placement } of lights) {
    const reach = (placement.shape.room ? 2 : REACH) * radius;
    const span = (middle: number, count: number) =>
      [-reach, reach].map((to) => MathUtils.clamp(Math.floor((middle + to) / CELL), 0, count - 1));
    const [[left = 0, right = 0], [top = 0, bottom = 0]] = [
      span(source.x, size.x),
      span(source.z, size.z),
    ];
    for (let z = top; z <= bottom; z++) {
      for (let x = left; x <= right; x++) {
        const away = Math.hypot((x + 0.5) * CELL - source.x, (z + 0.5) * CELL - source.z);
        const found = reaching.get(z * size.x + x) ?? [];
        reaching.set(z * size.x + x, [...found, { row, faintness: away / reach }]);
      }
    }
  }
  return new Map(
    Array.from(reaching, ([cell, found]) => {
      const kept = found.sort((a, b) => a.faintness - b.faintness).slice(0, LAMPS_PER_CELL);
      return [cell, kept.map(({ row }) => row)];
    }),
  );
}

/** The light that lamps throw on this fragment. */
export function lamplight(normal: Node<"vec3">): Node<"vec3"> {
  const total = overLamps(positionWorld.xz, (row) => pool(row, normal));
  // Pools that overlap would otherwise bleach what they light.
  return total.div(total.r.max(total.g).max(total.b).mul(0.4).add(1));
}

/** The lamps that a mirror at this fragment shows, looking this way. */
export function lampGlints(direction: Node<"vec3">): Node<"vec3"> {
  const passing = positionWorld.xz.add(direction.xz.mul(USUAL_HEIGHT).div(direction.y.max(0.05)));
  return overLamps(passing, (row) => {
    const towards = lamps.read(row, "source").xyz.sub(positionWorld).normalize();
    const glint = smoothstep(0.01, 0.07, towards.distance(direction)).oneMinus();
    return lamps.read(row, "color").rgb.mul(glint.mul(daylight.night));
  });
}

/** A sum over the lamps that reach a point of the map. */
function overLamps(point: Node<"vec2">, share: (row: Node<"float">) => Node<"vec3">): Node<"vec3"> {
  const total = vec3(0).toVar();
  const cell = point.div(CELL).floor().min(grid.xz.sub(1)).max(0);
  const rows = cells.read(cell.y.mul(grid.x).add(cell.x), "lamps");
  Loop(LAMPS_PER_CELL, () => {
    If(rows.x.greaterThan(0), () => {
      total.addAssign(share(rows.x));
    });
    rows.assign(rows.yzwx);
  });
  return total;
}

function pool(row: Node<"float">, normal: Node<"vec3">): Node<"vec3"> {
  const source = lamps.read(row, "source");
  const color = lamps.read(row, "color");
  const room = lamps.read(row, "room");
  const towards = source.xyz.sub(positionWorld).toVar();
  const radii = towards.xz.length().div(source.w).toVar();
  const facing = normal.dot(towards.normalize()).mul(0.65).add(0.35).saturate();

  const underneath = smoothstep(-12, 4, towards.y).mul(
    smoothstep(20, 60, towards.y.sub(color.w)).oneMinus(),
  );
  const outdoors = smoothstep(0, REACH, radii).oneMinus().pow(1.5).mul(underneath);
  const indoors = smoothstep(0, 2, radii)
    .oneMinus()
    .mul(within(room.xyz, lamps.read(row, "extent")));
  const strength = select(
    room.w.greaterThan(0),
    indoors.mul(daylight.night.mul(0.35).add(0.45)),
    outdoors.mul(daylight.night),
  );
  return color.rgb.mul(strength.mul(facing));
}

/** 1 inside a box, given as its middle, and its half sizes and heading. */
function within(middle: Node<"vec3">, extent: Node<"vec4">): Node<"float"> {
  const offset = positionWorld.sub(middle);
  const ahead = vec2(extent.w.cos(), extent.w.sin());
  const local = vec3(offset.xz.dot(ahead), offset.y, offset.zx.dot(ahead.mul(vec2(1, -1))));
  const { x, y, z } = extent.xyz.sub(local.abs());
  return x.min(y).min(z).sign().max(0);
}
