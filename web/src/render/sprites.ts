import {
  attribute,
  cameraPosition,
  cameraWorldMatrix,
  Fn,
  mix,
  positionGeometry,
  select,
  smoothstep,
  vec3,
  vec4,
} from "three/tsl";
import {
  type Color,
  CustomBlending,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  NodeMaterial,
  OneFactor,
  PlaneGeometry,
  type Vector3,
} from "three/webgpu";
import { daylight } from "./light/daylight";
import { noise } from "./noise";

const CAPACITY = 2048;

/** The middle, and the radius, which is below 0 for one that lies flat. */
const spot = attribute("spot", "vec4");
/** A colour, and a puff's opacity or, below 0, a glow's strength. */
const tint = attribute("tint", "vec4");

const isFlat = spot.w.lessThan(0);

const material = Object.assign(new NodeMaterial(), {
  transparent: true,
  depthWrite: false,
  blending: CustomBlending,
  blendSrc: OneFactor,
  positionNode: Fn(() => {
    const corner = cameraWorldMatrix.mul(vec4(positionGeometry.xy, 0, 0)).xyz;
    // Drawn in front of its middle, so that neither its lamp nor the ground cuts it in half.
    const nearer = cameraPosition.sub(spot.xyz).normalize().mul(0.7);
    const level = vec3(positionGeometry.x, 0, positionGeometry.y.negate());
    return spot.xyz.add(select(isFlat, level, corner.add(nearer)).mul(spot.w.abs()));
  })(),
  fragmentNode: Fn(() => {
    const { xy } = positionGeometry;
    const away = xy.length();
    const glow = tint.rgb.mul(away.oneMinus().saturate().pow(3).mul(tint.a.negate().max(0)));
    const lumps = noise(vec3(xy.mul(1.6), 0).add(spot.xyz.mul(0.06))).mul(0.16);
    const round = smoothstep(0.45, 0.84, away.add(lumps)).oneMinus().mul(tint.a.max(0));
    // Foam wears into holes as it thins.
    const froth = noise(vec3(xy.mul(spot.w).mul(0.8).add(spot.xz), 0)).mul(0.3);
    const foam = smoothstep(0.15, 0.6, round.add(froth)).mul(smoothstep(0, 0.2, round));
    const cover = select(isFlat, foam.mul(0.8), round);
    const top = select(isFlat, 1, xy.y.add(lumps).mul(0.5).add(0.5));
    const light = mix(daylight.below, daylight.above, top).add(
      daylight.direct.mul(top.mul(0.6).add(0.1)),
    );
    return vec4(glow.add(tint.rgb.mul(light).mul(cover)), cover);
  })(),
});

/** Puffs, glows and foam, listed afresh for each picture and drawn in one call. */
export class Sprites {
  readonly mesh: Mesh<InstancedBufferGeometry>;
  private readonly spots = new InstancedBufferAttribute(new Float32Array(4 * CAPACITY), 4);
  private readonly tints = new InstancedBufferAttribute(new Float32Array(4 * CAPACITY), 4);
  /** Until then it is drawn even when empty, or its shader would stall the first crash. */
  private isCompiled = false;

  constructor() {
    const square = new PlaneGeometry(2, 2);
    const geometry = new InstancedBufferGeometry().setIndex(square.index);
    const position = square.getAttribute("position");
    geometry.attributes = { position, spot: this.spots, tint: this.tints };
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 1;
    this.mesh.onAfterRender = () => (this.isCompiled = true);
    this.clear();
  }

  clear(): void {
    this.mesh.geometry.instanceCount = 0;
    this.mesh.visible = !this.isCompiled;
  }

  /** Adds light to what is behind it. */
  glow(at: Vector3, radius: number, color: Color, strength: number): void {
    this.puff(at, radius, color, -strength);
  }

  /** Lies flat on water. */
  foam(at: Vector3, radius: number, color: Color, opacity: number): void {
    this.puff(at, -radius, color, opacity);
  }

  /** Covers what is behind it, and is lit by the sky. */
  puff({ x, y, z }: Vector3, radius: number, { r, g, b }: Color, opacity: number): void {
    const { geometry } = this.mesh;
    if (geometry.instanceCount === CAPACITY) return;
    const index = geometry.instanceCount++;
    this.spots.setXYZW(index, x, y, z, radius).needsUpdate = true;
    this.tints.setXYZW(index, r, g, b, opacity).needsUpdate = true;
    this.mesh.visible = true;
  }

  dispose(): void {
    this.mesh.dispose();
    this.mesh.geometry.dispose();
  }
}
