import {
  attribute,
  cameraPosition,
  cameraViewMatrix,
  Fn,
  float,
  instanceIndex,
  mix,
  positionGeometry,
  select,
  smoothstep,
  varyingProperty,
  vec2,
  vec3,
} from "three/tsl";
import {
  BufferAttribute,
  DoubleSide,
  InstancedBufferGeometry,
  MathUtils,
  Mesh,
  Vector3,
  type WebGPURenderer,
} from "three/webgpu";
import type { Shot } from "../../camera/rig";
import { meadow } from "../finishes";
import { FixtureMaterial, fixture } from "../fixtures";
import { shade } from "../light/shade";
import { noise } from "../noise";
import { currentTier } from "../tiers";
import { clock, sharedFloat, sharedVector } from "../uniforms";
import { type Survey, surveyed } from "./survey";

const SPACING = 3.4;
const BLADES = 5;
/** Tufts are too small to see from further away than this. */
const FURTHEST_EYE = 420;

const middle = sharedVector();
const reach = sharedFloat();
const bladeColor = varyingProperty("vec3", "bladeColor");

/** Each tuft belongs to a cell of the map, so it stays put as the patch follows the camera. */
const plantTuft = Fn(() => {
  const side = reach.mul(2 / SPACING).floor();
  const line = float(instanceIndex).add(0.5).div(side).floor();
  const within = vec2(float(instanceIndex).sub(line.mul(side)), line).sub(side.div(2).floor());
  const cell = middle.xz.div(SPACING).floor().add(within).toVar();
  const shuffle = noise(vec3(cell.div(32).floor(), 0))
    .mul(99)
    .floor()
    .toVar();
  const luck = (draw: number) => noise(vec3(cell, shuffle.add(draw))).toVar();
  const spot = cell
    .add(vec2(luck(0), luck(1)).mul(0.5))
    .mul(SPACING)
    .toVar();

  const landAt = (dx: number, dz: number) => surveyed(spot.add(vec2(dx, dz)));
  const land = landAt(0, 0);
  const around = [landAt(2, 2), landAt(2, -2), landAt(-2, 2), landAt(-2, -2)];
  // Paint is black in the survey, and a shore is more red than green.
  const greenness = around.map(({ r, g }) => g.sub(r)).reduce((a, b) => a.min(b));
  const bare = smoothstep(0.8, 0.95, greenness.div(land.g.sub(land.r).max(0.02)));
  const root = vec3(spot.x, land.a, spot.y).toVar();
  const near = smoothstep(0.55, 0.98, spot.distance(middle.xz).div(reach)).oneMinus();
  const seen = smoothstep(0.6, 1, root.distance(cameraPosition).div(FURTHEST_EYE)).oneMinus();
  const lushness = noise(vec3(spot.div(38), 3))
    .mul(0.45)
    .add(luck(2).mul(0.3))
    .add(0.75);
  const size = lushness.mul(bare).mul(near).mul(seen).toVar();

  const { x, y, z } = positionGeometry;
  const [cos, sin] = [luck(3).mul(3).cos(), luck(3).mul(3).sin()];
  const gust = clock
    .mul(1.7)
    .sub(spot.dot(vec2(0.035, 0.02)))
    .sin()
    .mul(0.14)
    .add(0.1)
    .mul(y);
  const blade = vec3(x.mul(cos).sub(z.mul(sin)).add(gust), y, x.mul(sin).add(z.mul(cos)));

  const petal = attribute("petal", "float");
  const blooms = luck(4)
    .add(noise(vec3(spot.div(70), 9)).mul(0.14))
    .greaterThan(0.97);
  const flower = mix(vec3(0.9, 0.62, 0.06), vec3(0.9, 0.86, 0.84), luck(5).sign().max(0));
  const green = meadow(land.rgb, root).mul(mix(vec3(0.95), vec3(1.9, 1.65, 1.1), y.div(2.4)));
  bladeColor.assign(mix(green, flower, petal));
  return root.add(blade.mul(select(blooms, size, size.mul(petal.oneMinus()))));
});

const tuftMaterial = Object.assign(new FixtureMaterial(), {
  positionNode: plantTuft(),
  // Both sides are lit as the ground is, so that tufts melt into it.
  normalNode: cameraViewMatrix.transformDirection(vec3(0, 1, 0)),
  colorNode: Fn(() => shade(bladeColor))(),
  side: DoubleSide,
});

/** Tufts and flowers near the camera, wherever the land is bare grass. */
export class Grass {
  readonly mesh = fixture(tuft(), tuftMaterial);

  constructor(private readonly survey: Survey) {}

  follow({ eye, target }: Shot, renderer: WebGPURenderer): void {
    const { grassReach } = currentTier();
    this.mesh.visible = grassReach > 0 && eye.y - target.y < FURTHEST_EYE;
    if (!this.mesh.visible) return;
    reach.value = grassReach;
    this.mesh.geometry.instanceCount = Math.floor((2 * grassReach) / SPACING) ** 2;
    const ahead = middle.value.subVectors(target, eye).normalize();
    ahead.multiplyScalar(0.7 * grassReach).add(eye);
    this.survey.include(ahead, grassReach, renderer);
  }

  dispose(): void {
    this.survey.dispose();
    this.mesh.dispose();
    this.mesh.geometry.dispose();
  }
}

/** Blades that lean out from a root, and a flower that most tufts hide. */
function tuft(): InstancedBufferGeometry {
  const blades = Array.from({ length: BLADES }, (_, blade) => {
    const height = MathUtils.lerp(1.5, 2.6, ((blade * 3) % BLADES) / BLADES);
    const corners = [
      new Vector3(0.5, -0.3, -0.26),
      new Vector3(0.5, -0.3, 0.26),
      new Vector3(1.3, height, 0.2),
    ];
    return corners.map((it) => it.applyAxisAngle(Mesh.DEFAULT_UP, (2 * Math.PI * blade) / BLADES));
  }).flat();
  const petals = [0, 1, 2, 0.5, 1.5, 2.5].map((third) => {
    const corner = new Vector3(0.45, 0, 0).applyAxisAngle(
      Mesh.DEFAULT_UP,
      (2 * Math.PI * third) / 3,
    );
    return corner.setY(1.9 + 0.7 * corner.x);
  });
  const geometry = new InstancedBufferGeometry();
  geometry.setFromPoints([...blades, ...petals]).computeVertexNormals();
  const isPetal = Float32Array.from([...blades.map(() => 0), ...petals.map(() => 1)]);
  return geometry.setAttribute("petal", new BufferAttribute(isPetal, 1));
}
