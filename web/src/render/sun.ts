import { mix, smoothstep, texture, vec2 } from "three/tsl";
import {
  DirectionalLight,
  type Frustum,
  Matrix4,
  type Node,
  Object3D,
  type Scene,
  type Texture,
  Vector3,
} from "three/webgpu";

/** The camera layer of meshes that exist only to cast shadows. */
export const SHADOW_LAYER = 1;

const MAP_TEXELS = 4096;
const SMALLEST_RADIUS = 720;
const TAP_OFFSETS = [-0.85, 0, 0.85];
const TOWARDS_SUN = new Vector3(-0.34, 0.74, 0.58).normalize();
const SUN_TO_WORLD = new Matrix4().lookAt(TOWARDS_SUN, new Vector3(), Object3D.DEFAULT_UP);
const WORLD_TO_SUN = SUN_TO_WORLD.clone().invert();

/** Sunlight, with one shadow map over the part of the world that is in view. */
export class Sun {
  private readonly light = new DirectionalLight("#ffedcf", 3.3);

  constructor(scene: Scene) {
    const { shadow } = this.light;
    this.light.castShadow = true;
    shadow.mapSize.setScalar(MAP_TEXELS);
    shadow.filterNode = softShadow;
    shadow.camera.layers.set(SHADOW_LAYER);
    scene.add(this.light);
  }

  /** Only what lies in here casts a shadow. */
  get frustum(): Frustum {
    return this.light.shadow.getFrustum();
  }

  cover(eye: Vector3, target: Vector3): void {
    const { position, shadow, target: centre } = this.light;
    // Any change of radius moves every texel, so it changes rarely, by doubling.
    const doublings = Math.ceil(Math.log2((1.2 * eye.distanceTo(target)) / SMALLEST_RADIUS));
    const radius = SMALLEST_RADIUS * 2 ** Math.max(doublings, 0);
    const texel = (2 * radius) / MAP_TEXELS;

    // Most of the picture lies beyond the target, and so does most of the map.
    const ahead = centre.position.subVectors(target, eye).normalize().setY(0);
    ahead.multiplyScalar(0.55 * radius).add(target);
    // Moving by whole texels keeps the edges of shadows still.
    centre.position.applyMatrix4(WORLD_TO_SUN).divideScalar(texel).round();
    centre.position.multiplyScalar(texel).applyMatrix4(SUN_TO_WORLD);
    position.copy(centre.position).addScaledVector(TOWARDS_SUN, 2 * radius);

    const { camera } = shadow;
    camera.left = camera.bottom = -radius;
    camera.right = camera.top = radius;
    camera.far = 4 * radius;
    camera.updateProjectionMatrix();
    shadow.normalBias = 1.8 * texel;
    shadow.bias = -texel / camera.far;
    centre.updateMatrixWorld();
    this.light.updateMatrixWorld();
    shadow.updateMatrices(this.light);
  }
}

/**
 * Nine filtered taps, fading out towards the rim of the map. three's own filter turns its taps by
 * screen position, which makes edges crawl as the camera moves.
 */
function softShadow(inputs: { depthTexture: Texture; shadowCoord: Node<"vec3"> }): Node<"float"> {
  const { xy, z } = inputs.shadowCoord;
  const tap = (across: number, down: number) => {
    const at = xy.add(vec2(across / MAP_TEXELS, down / MAP_TEXELS));
    return texture(inputs.depthTexture, at).compare(z).x;
  };
  const taps = TAP_OFFSETS.flatMap((across) => TAP_OFFSETS.map((down) => tap(across, down)));
  const lit = taps.reduce((sum, next) => sum.add(next)).div(taps.length);
  return mix(lit, 1, smoothstep(0.42, 0.5, xy.sub(0.5).length()));
}
