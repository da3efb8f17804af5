import { Fn, float, If, mix, normalWorld, smoothstep, texture, vec2, vec4 } from "three/tsl";
import {
  ArrayCamera,
  DepthTexture,
  Frustum,
  GreaterEqualCompare,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  type Mesh,
  type Node,
  Object3D,
  OrthographicCamera,
  type PerspectiveCamera,
  RenderTarget,
  type Scene,
  Vector3,
  Vector4,
  type WebGPURenderer,
} from "three/webgpu";
import type { Shot } from "../../camera/rig";
import { FixtureMaterial } from "../fixtures";
import { currentTier } from "../tiers";
import { sharedFloat, sharedMatrix } from "../uniforms";
import { daylight } from "./daylight";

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
const worldToClip = new Matrix4();

/** The cascades' maps, side by side, so that one pass draws them all. */
const depths = new DepthTexture(1, 1);
depths.minFilter = depths.magFilter = LinearFilter;
const sheet = new RenderTarget(1, 1, { count: 0 });
sheet.depthTexture = depths;

/** One shadow map. Meshes cast into it by being on its layer, which counts from 1. */
export class Cascade {
  readonly camera = Object.assign(new OrthographicCamera(), { near: 0, viewport: new Vector4() });
  /** Only what lies in here casts a shadow. */
  readonly frustum = new Frustum();
  /** From the world to across, down and into the map, each from 0 to 1. */
  readonly toMap = sharedMatrix();
  readonly texelWidth = sharedFloat(1);
  private readonly centre = new Vector3();

  constructor(readonly layer: number) {
    this.camera.layers.set(layer);
  }

  /** The width of a texel, in units. */
  get texel(): number {
    return this.texelWidth.value;
  }

  /** Where a point of a surface lies in the map, once it is lifted clear of that surface. */
  spotOf(point: Node<"vec3">): Node<"vec3"> {
    const lift = normalWorld.mul(2).add(daylight.towardsLight).mul(this.texelWidth);
    return this.toMap.mul(vec4(point.add(lift), 1)).xyz;
  }

  cover({ eye, target }: Shot, towardsLight: Vector3, radius: number, texels: number): void {
    const { camera, centre } = this;
    this.texelWidth.value = (2 * radius) / texels;
    lightToWorld.lookAt(towardsLight, origin, Object3D.DEFAULT_UP);
    worldToLight.copy(lightToWorld).transpose();

    // Most of the picture lies beyond the target, and so does most of the map.
    step.subVectors(target, eye).normalize().setY(0);
    step.multiplyScalar(0.5 * radius).add(target);
    // Moving by whole texels keeps edges still. They are counted from the last centre, since a grid
    // fixed at the world's corner would sweep past as the sun turns.
    step.sub(centre).applyMatrix4(worldToLight).divideScalar(this.texel).round();
    centre.add(step.multiplyScalar(this.texel).applyMatrix4(lightToWorld));
    const depth = Math.max(LEAST_DEPTH, 2 * radius);
    step.copy(centre).addScaledVector(towardsLight, depth);
    camera.matrixWorld.copy(lightToWorld).setPosition(step);
    const view = camera.matrixWorldInverse.copy(camera.matrixWorld).invert();

    camera.left = camera.bottom = -radius;
    camera.right = camera.top = radius;
    camera.far = 2 * depth;
    camera.updateProjectionMatrix();
    camera.viewport.set((this.layer - 1) * texels, 0, texels, texels);
    worldToClip.multiplyMatrices(camera.projectionMatrix, view);
    const { coordinateSystem, reversedDepth } = camera;
    this.frustum.setFromProjectionMatrix(worldToClip, coordinateSystem, reversedDepth);
    const toMap = this.toMap.value.makeScale(0.5 / radius, -0.5 / radius, -1 / camera.far);
    toMap.setPosition(0.5, 0.5, 0).multiply(view);
  }
}

const near = new Cascade(1);
const far = new Cascade(2);
export const cascades = [near, far] as const;

const cameras = new ArrayCamera(cascades.map((it) => it.camera as unknown as PerspectiveCamera));
cameras.layers.enableAll();
cameras.matrixWorldAutoUpdate = false;

export function coverWithShadows(shot: Shot, towardsLight: Vector3): void {
  const { shadowReach, shadowTexels } = currentTier();
  // Any change of radius moves every texel, so it changes rarely, by doubling.
  const doublings = Math.ceil(Math.log2(shot.eye.distanceTo(shot.target) / CLOSE_SHOT));
  const growth = 2 ** Math.max(doublings, 0);
  texelShare.value = 1 / shadowTexels;
  sheet.setSize(cascades.length * shadowTexels, shadowTexels);
  near.cover(shot, towardsLight, shadowReach * NEAR_SHARE * growth, shadowTexels);
  far.cover(shot, towardsLight, shadowReach * Math.max(growth / 2, 1), shadowTexels);
}

export function drawShadows(renderer: WebGPURenderer, casters: Scene): void {
  depths.compareFunction = renderer.reversedDepthBuffer ? GreaterEqualCompare : LessEqualCompare;
  renderer.setRenderTarget(sheet);
  renderer.render(casters, cameras);
  renderer.setRenderTarget(null);
}

const plainCaster = new FixtureMaterial();

/** A twin of a mesh, which casts its shadow into every cascade. */
export function casterOf(mesh: Mesh): Mesh {
  const caster = mesh.clone();
  caster.material = plainCaster;
  caster.layers.enableAll();
  return caster;
}

/** The share of the direct light that reaches a point. Edges are blurred by at least `blur` units. */
export function unshadowed(point: Node<"vec3">, blur: number): Node<"float"> {
  const lit = float(1).toVar();
  const [inNear, inFar] = [near.spotOf(point).toVar(), far.spotOf(point).toVar()];
  const [beyondNear, beyondFar] = [beyond(inNear).toVar(), beyond(inFar).toVar()];
  If(beyondNear.greaterThan(0).and(beyondFar.lessThan(1)), () => {
    lit.assign(mix(softShadow(far, inFar, blur), 1, beyondFar));
  });
  If(beyondNear.lessThan(1), () => {
    lit.assign(mix(softShadow(near, inNear, blur), lit, beyondNear));
  });
  return lit;
}

/** 0 well inside a map, rising to 1 at its rim. */
function beyond(spot: Node<"vec3">): Node<"float"> {
  const { x, y, z } = spot.sub(0.5).abs();
  return smoothstep(0.41, 0.49, x.max(y).max(z));
}

/** Taps that turned by screen position, as three's do, would make edges crawl as the camera moves. */
function softShadow(
  { layer, texelWidth }: Cascade,
  spot: Node<"vec3">,
  blur: number,
): Node<"float"> {
  const depth = Fn(({ renderer }) => (renderer.reversedDepthBuffer ? spot.z.oneMinus() : spot.z))();
  const spacing = float(blur).div(texelWidth).max(1).mul(texelShare);
  const tap = (across: number, down: number) => {
    const { x, y } = spot.xy.add(vec2(across, down).mul(spacing));
    return texture(depths, vec2(x.add(layer - 1).div(cascades.length), y)).compare(depth).x;
  };
  const taps = TAP_OFFSETS.flatMap((across) => TAP_OFFSETS.map((down) => tap(across, down)));
  return taps.reduce((sum, next) => sum.add(next)).div(taps.length);
}
