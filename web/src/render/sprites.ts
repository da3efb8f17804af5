import {
  attribute,
  cameraPosition,
  cameraWorldMatrix,
  Fn,
  mix,
  positionGeometry,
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

/** The middle and the radius. */
const spot = attribute("spot", "vec4");
/** A colour, and a puff's opacity or, below 0, a glow's strength. */
const tint = attribute("tint", "vec4");

const material = Object.assign(new NodeMaterial(), {
  transparent: true,
  depthWrite: false,
  blending: CustomBlending,
  blendSrc: OneFactor,
  positionNode: Fn(() => {
    const corner = cameraWorldMatrix.mul(vec4(positionGeometry.xy, 0, 0)).xyz;
    // Drawn in front of its middle, so that neither its lamp nor the ground cuts it in half.
    const nearer = cameraPosition.sub(spot.xyz).normalize().mul(0.7);
    return spot.xyz.add(corner.add(nearer).mul(spot.w));
  })(),
  fragmentNode: Fn(() => {
    const { xy } = positionGeometry;
    const away = xy.length();
    const glow = tint.rgb.mul(away.oneMinus().saturate().pow(3).mul(tint.a.negate().max(0)));
    const lumps = noise(vec3(xy.mul(1.6), 0).add(spot.xyz.mul(0.06))).mul(0.16);
    const cover = smoothstep(0.45, 0.84, away.add(lumps)).oneMinus().mul(tint.a.max(0));
    const top = xy.y.add(lumps).mul(0.5).add(0.5);
    const light = mix(daylight.below, daylight.above, top).add(
      daylight.direct.mul(top.mul(0.6).add(0.1)),
    );
    return vec4(glow.add(tint.rgb.mul(light).mul(cover)), cover);
  })(),
});

/** Puffs and glows that face the camera, listed afresh for each picture and drawn in one call. */
export class Sprites {
  readonly mesh: Mesh<InstancedBufferGeometry>;
  private readonly spots = new InstancedBufferAttribute(new Float32Array(4 * CAPACITY), 4);
  private readonly tints = new InstancedBufferAttribute(new Float32Array(4 * CAPACITY), 4);

  constructor() {
    const square = new PlaneGeometry(2, 2);
    const geometry = new InstancedBufferGeometry().setIndex(square.index);
    const position = square.getAttribute("position");
    geometry.attributes = { position, spot: this.spots, tint: this.tints };
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 1;
    this.clear();
  }

  clear(): void {
    this.mesh.geometry.instanceCount = 0;
    this.mesh.visible = false;
  }

  /** Adds light to what is behind it. */
  glow(at: Vector3, radius: number, color: Color, strength: number): void {
    this.puff(at, radius, color, -strength);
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
