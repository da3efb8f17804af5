import { positionWorld, select, texture, vec3, vec4 } from "three/tsl";
import {
  type BufferGeometry,
  HalfFloatType,
  type Material,
  Mesh,
  type Node,
  NodeMaterial,
  OrthographicCamera,
  RenderTarget,
  Scene,
  type Vector3,
  type WebGPURenderer,
} from "three/webgpu";
import { isGrass, mainColor } from "../finishes";
import { sharedVector } from "../uniforms";

const TEXELS = 1024;
const WIDTH = 1800;
const HEIGHT = 2000;
const LEAD = 0.7;

const middle = sharedVector();
const target = new RenderTarget(TEXELS, TEXELS, { type: HalfFloatType, depthBuffer: false });

/** Heights are kept from the middle, where half floats are finest. */
function recording(color: Node<"vec3">): Material {
  const fragmentNode = vec4(color, positionWorld.y.sub(middle.y));
  return Object.assign(new NodeMaterial(), { depthTest: false, fragmentNode });
}

const landMaterial = recording(select(isGrass, mainColor, vec3(0)));
const coverMaterial = recording(vec3(0));

/** At a point of the map: the colour of bare grass or else black, and the height of the land. */
export function surveyed(point: Node<"vec2">): Node<"vec4"> {
  const found = texture(target.texture, point.sub(middle.xz).div(WIDTH).add(0.5), 0);
  return found.add(vec4(0, 0, 0, middle.y)).toVar();
}

/** The land near the camera, drawn from above for shaders to look up. */
export class Survey {
  private readonly scene = new Scene();
  private readonly camera = new OrthographicCamera(-WIDTH / 2, WIDTH / 2, WIDTH / 2, -WIDTH / 2);
  private renderer: WebGPURenderer | undefined;

  /** Each layer of the land covers those before it, and `cover` covers them all. */
  constructor(
    land: readonly BufferGeometry[],
    private readonly cover: BufferGeometry,
  ) {
    const meshes = land.map((layer) => new Mesh(layer, landMaterial));
    if (cover.getAttribute("position").count > 0) meshes.push(new Mesh(cover, coverMaterial));
    for (const [renderOrder, mesh] of meshes.entries()) {
      this.scene.add(Object.assign(mesh, { renderOrder, frustumCulled: false }));
    }
    this.camera.far = 2 * HEIGHT;
    this.camera.rotation.x = -Math.PI / 2;
    this.camera.updateProjectionMatrix();
  }

  /** Draws it again, unless it already takes in this circle. */
  include(centre: Vector3, radius: number, renderer: WebGPURenderer): void {
    const slack = WIDTH / 2 - radius;
    if (renderer === this.renderer && centre.distanceTo(middle.value) < slack) return;
    // The camera is likely to go on the way it has come.
    const ahead = middle.value
      .sub(centre)
      .setY(0)
      .setLength(-LEAD * slack)
      .add(centre);
    // By whole texels, so that the new survey agrees with the old.
    const texel = WIDTH / TEXELS;
    ahead.divideScalar(texel).round().multiplyScalar(texel);
    this.camera.position.copy(middle.value).y += HEIGHT;
    renderer.setRenderTarget(target);
    renderer.render(this.scene, this.camera);
    renderer.setRenderTarget(null);
    this.renderer = renderer;
  }

  dispose(): void {
    for (const mesh of this.scene.children) mesh.dispose();
    this.cover.dispose();
  }
}
