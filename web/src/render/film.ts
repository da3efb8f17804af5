import { bloom } from "three/addons/tsl/display/BloomNode.js";
import { fxaa } from "three/addons/tsl/display/FXAANode.js";
import { ssao } from "three/addons/tsl/display/SSAONode.js";
import {
  depthToViewZ,
  getNormalFromDepth,
  interleavedGradientNoise,
  luminance,
  mix,
  pass,
  reference,
  renderOutput,
  sample,
  screenCoordinate,
  screenSize,
  screenUV,
  smoothstep,
  uniform,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import {
  NeutralToneMapping,
  type Node,
  type PassNode,
  type PerspectiveCamera,
  RenderPipeline,
  type Scene,
  SRGBColorSpace,
  type WebGPURenderer,
} from "three/webgpu";
import type { Tier } from "./tiers";

const OCCLUSION_RADIUS = 9;
/** What a crease is multiplied by: cool, as all shade is under a blue sky. */
const CREASE = vec3(0.2, 0.24, 0.36);
/** In pixels. The occlusion's grain evens out over three by three of its texels, which are 2 wide. */
const BLUR_OFFSETS = [-2, 0, 2];
const BLUR_TAPS = BLUR_OFFSETS.flatMap((across) => BLUR_OFFSETS.map((down) => vec2(across, down)));
const VIGNETTE = 0.22;

/** Draws a scene, and develops it: occlusion, bloom, tone mapping and smooth edges. */
export function film(
  renderer: WebGPURenderer,
  scene: Scene,
  camera: PerspectiveCamera,
  tier: Tier,
) {
  const exposed = pass(scene, camera, { samples: tier.samples });
  const texture = exposed.getTextureNode();
  let color: Node<"vec3"> = texture.rgb;
  if (tier.occlusionSamples > 0) {
    // Neither haze nor a light is darkened by what stands beside it.
    const distant = smoothstep(700, 2000, exposed.getViewZNode().negate());
    const shining = smoothstep(0.8, 1.3, luminance(color));
    const open = openness(exposed, camera, tier.occlusionSamples).max(distant).max(shining);
    color = color.mul(mix(CREASE, vec3(1), open));
  }
  if (tier.bloom) color = color.add(bloom(texture, 0.22, 0.5, 1).rgb);
  color = color.mul(smoothstep(0.35, 0.9, screenUV.distance(0.5)).mul(-VIGNETTE).add(1));

  // This tone map takes a mirror's 4% off every colour, which would crush the darks of matt paint.
  const lifted = color.add(luminance(color).mul(0.3).min(0.025));
  const toned = renderOutput(vec4(lifted, 1), NeutralToneMapping, SRGBColorSpace);
  const smooth = tier.samples > 0 ? toned : (fxaa(toned) as unknown as Node<"vec4">);
  // Without this, a dark sky shows its 8 bits as bands.
  const dither = interleavedGradientNoise(screenCoordinate).sub(0.5).div(255);
  const pipeline = new RenderPipeline(renderer, vec4(smooth.rgb.add(dither), 1));
  pipeline.outputColorTransform = false;
  return pipeline;
}

/** 1 in the open, and less in creases. Normals come from depth, which saves the scene a second target. */
function openness(exposed: PassNode, camera: PerspectiveCamera, samples: number): Node<"float"> {
  const depth = exposed.getTextureNode("depth");
  const unproject = uniform(camera.projectionMatrixInverse);
  const normals = sample((at) => getNormalFromDepth(at, depth, unproject));
  const occlusion = ssao(depth, normals, camera);
  occlusion.radius.value = OCCLUSION_RADIUS;
  occlusion.samples.value = samples;
  occlusion.intensity.value = 2.6;
  occlusion.bias.value = 0.12;
  // Its own blur would take two more passes.
  occlusion.blurEnabled = false;

  const [near, far] = [reference("near", "float", camera), reference("far", "float", camera)];
  const viewZAt = (at: Node<"vec2">) => depthToViewZ(depth.sample(at).r, near, far, camera);
  const here = viewZAt(screenUV).toVar();
  const taps = BLUR_TAPS.map((offset) => {
    const at = screenUV.add(offset.div(screenSize));
    // What lies at another depth is another surface, whose creases are its own.
    const weight = viewZAt(at)
      .sub(here)
      .abs()
      .mul(-2 / OCCLUSION_RADIUS)
      .exp();
    return vec2(occlusion.getTextureNode().sample(at).r, 1).mul(weight);
  });
  const total = taps.reduce((sum, tap) => sum.add(tap)).toVar();
  return total.x.div(total.y.max(1e-4));
}
