import {
  float,
  If,
  lightShadowMatrix,
  mix,
  positionWorld,
  shadow,
  smoothstep,
  texture,
  vec2,
  vec4,
} from "three/tsl";
import {
  DirectionalLight,
  type Frustum,
  Matrix4,
  type Node,
  Object3D,
  type Texture,
  Vector3,
} from "three/webgpu";
import type { Shot } from "../../camera/rig";
import { currentTier } from "../tiers";
import { sharedFloat } from "../uniforms";

const NEAR_SHARE = 1 / 6;
/** A camera further than this from its target needs wider cascades. */
const CLOSE_SHOT = 260;
/** How far a caster can be from the middle of a cascade, along the light. */
const LEAST_DEPTH = 1200;
const TAP_OFFSETS = [-1, 0, 1];

const texelShare = sharedFloat();
const origin = new Vector3();
const step = new Vector3();
const lightToWorld = new Matrix4();
const worldToLight = new Matrix4();

/** One shadow map. Meshes cast into it by being on its layer. */
export class Cascade {
  /** It lights nothing: three draws shadow maps only for lights. */
  readonly light = new DirectionalLight();
  readonly lit: Node<"float">;
  /** The width of a texel, in units. */
  texel = 1;

  constructor(readonly layer: number) {
    this.light.castShadow = true;
    this.light.shadow.filterNode = softShadow;
    this.light.shadow.camera.layers.set(layer);
    this.lit = shadow(this.light) as unknown as Node<"float">;
  }

  /** Only what lies in here casts a shadow. */
  get frustum(): Frustum {
    return this.light.shadow.getFrustum();
  }

  /** 0 well inside the map, rising to 1 at its rim. */
  get beyond(): Node<"float"> {
    const { x, y, z } = lightShadowMatrix(this.light).mul(vec4(positionWorld, 1)).sub(0.5).abs();
    return smoothstep(0.41, 0.49, x.max(y).max(z));
  }

  cover({ eye, target }: Shot, towardsLight: Vector3, radius: number, texels: number): void {
    const { position, shadow, target: centre } = this.light;
    this.texel = (2 * radius) / texels;
    lightToWorld.lookAt(towardsLight, origin, Object3D.DEFAULT_UP);
    worldToLight.copy(lightToWorld).transpose();

    // Most of the picture lies beyond the target, and so does most of the map.
    step.subVectors(target, eye).normalize().setY(0);
    step.multiplyScalar(0.5 * radius).add(target);
    // Moving by whole texels keeps edges still. They are counted from the last centre, since a grid
    // fixed at the world's corner would sweep past as the sun turns.
    step.sub(centre.position).applyMatrix4(worldToLight).divideScalar(this.texel).round();
    centre.position.add(step.multiplyScalar(this.texel).applyMatrix4(lightToWorld));
    const depth = Math.max(LEAST_DEPTH, 2 * radius);
    position.copy(centre.position).addScaledVector(towardsLight, depth);

    const { camera } = shadow;
    camera.left = camera.bottom = -radius;
    camera.right = camera.top = radius;
    camera.far = 2 * depth;
    camera.updateProjectionMatrix();
    shadow.mapSize.setScalar(texels);
    shadow.normalBias = 2 * this.texel;
    shadow.bias = -this.texel / camera.far;
    centre.updateMatrixWorld();
    this.light.updateMatrixWorld();
    shadow.updateMatrices(this.light);
  }
}

const near = new Cascade(1);
const far = new Cascade(2);
export const cascades = [near, far] as const;

export function coverWithShadows(shot: Shot, towardsLight: Vector3): void {
  const { shadowReach, shadowTexels } = currentTier();
  // Any change of radius moves every texel, so it changes rarely, by doubling.
  const doublings = Math.ceil(Math.log2(shot.eye.distanceTo(shot.target) / CLOSE_SHOT));
  const growth = 2 ** Math.max(doublings, 0);
  texelShare.value = 1 / shadowTexels;
  near.cover(shot, towardsLight, shadowReach * NEAR_SHARE * growth, shadowTexels);
  far.cover(shot, towardsLight, shadowReach * Math.max(growth / 2, 1), shadowTexels);
}

/** Makes a mesh that the camera sees cast shadows too. */
export function castShadows(mesh: Object3D): void {
  mesh.castShadow = true;
  for (const { layer } of cascades) mesh.layers.enable(layer);
}

/** The share of the direct light that reaches this fragment. */
export function unshadowed(): Node<"float"> {
  const lit = float(1).toVar();
  const [beyondNear, beyondFar] = [near.beyond.toVar(), far.beyond.toVar()];
  If(beyondNear.greaterThan(0).and(beyondFar.lessThan(1)), () => {
    lit.assign(mix(far.lit, 1, beyondFar));
  });
  If(beyondNear.lessThan(1), () => {
    lit.assign(mix(near.lit, lit, beyondNear));
  });
  return lit;
}

/** three's own filter turns its taps by screen position, which makes edges crawl as the camera moves. */
function softShadow(inputs: { depthTexture: Texture; shadowCoord: Node<"vec3"> }): Node<"float"> {
  const { xy, z } = inputs.shadowCoord;
  const tap = (across: number, down: number) => {
    const at = xy.add(vec2(across, down).mul(texelShare));
    return texture(inputs.depthTexture, at).compare(z).x;
  };
  const taps = TAP_OFFSETS.flatMap((across) => TAP_OFFSETS.map((down) => tap(across, down)));
  return taps.reduce((sum, next) => sum.add(next)).div(taps.length);
}
