import {
  type PerspectiveCamera,
  type RenderPipeline,
  type Scene,
  WebGPURenderer,
} from "three/webgpu";
import { settings } from "../settings";
import { film } from "./film";
import { drawShadows } from "./light/shadows";
import { submitTogether } from "./submission";
import { currentTier } from "./tiers";

const RESTART_MILLISECONDS = 1000;

export type Backend = "webgpu" | "webgl2";

/** What the last picture took to draw, shadows included, and what the renderer holds. */
export interface Counts {
  drawCalls: number;
  /** Those of them that draw what the camera sees. */
  mainDrawCalls: number;
  triangles: number;
  geometries: number;
  geometryBytes: number;
}

/** The canvas and its renderer, replaced together if the device is lost or the quality changes. */
export class Screen {
  readonly counts: Counts = {
    drawCalls: 0,
    mainDrawCalls: 0,
    triangles: 0,
    geometries: 0,
    geometryBytes: 0,
  };
  width = 1;
  height = 1;
  /** Called when a new canvas has replaced the last, and is still blank. */
  onRestored = () => {};
  /** Called in each animation frame, while there is a device, with the seconds since the last. */
  onFrame = (_seconds: number) => {};
  /** Nothing while there is no device to draw with. */
  renderer: WebGPURenderer | undefined;
  private pipeline: RenderPipeline | undefined;

  constructor(
    readonly container: HTMLElement,
    private readonly forceWebGL: boolean,
  ) {
    this.resize();
    addEventListener("resize", () => this.resize());
    settings.quality.onChange(() => this.replace());
  }

  get backend(): Backend | undefined {
    if (!this.renderer) return undefined;
    return "isWebGPUBackend" in this.renderer.backend ? "webgpu" : "webgl2";
  }

  /** Rejects if the browser has neither WebGPU nor WebGL 2. */
  async start(): Promise<void> {
    const renderer = new WebGPURenderer({
      forceWebGL: this.forceWebGL,
      alpha: false,
      reversedDepthBuffer: true,
    });
    await renderer.init();
    // `shade` does the lighting, and three would go over its own for every pass.
    renderer.lighting.enabled = false;
    renderer.onDeviceLost = () => renderer === this.renderer && this.replace();
    this.renderer = renderer;
    this.container.replaceChildren(renderer.domElement);
    this.resize();
    // three asks for animation frames in any case, and asking twice is not free.
    let previous: number | undefined;
    await renderer.setAnimationLoop((now) => {
      if (previous !== undefined) this.onFrame((now - previous) / 1000);
      previous = now;
    });
  }

  draw(scene: Scene, casters: Scene, camera: PerspectiveCamera): void {
    const { renderer } = this;
    if (!renderer) return;
    const { info } = renderer;
    info.reset();
    scene.onBeforeRender = () => (this.counts.mainDrawCalls = -info.render.drawCalls);
    scene.onAfterRender = () => (this.counts.mainDrawCalls += info.render.drawCalls);
    const passes = () => {
      drawShadows(renderer, casters);
      this.pipeline ??= film(renderer, scene, camera, currentTier());
      this.pipeline.render();
    };
    // Bloom blurs one way and then the other with a single material.
    if (currentTier().bloom) passes();
    else submitTogether(renderer, passes);
    this.counts.drawCalls = info.render.drawCalls;
    this.counts.triangles = info.render.triangles;
    this.counts.geometries = info.memory.geometries;
    this.counts.geometryBytes = info.memory.attributesSize + info.memory.indexAttributesSize;
  }

  private replace(): void {
    const { renderer } = this;
    this.renderer = this.pipeline = undefined;
    void renderer?.dispose().finally(() => this.restart());
  }

  private restart(): void {
    // A driver that has just reset may refuse for a while.
    this.start().then(this.onRestored, () =>
      setTimeout(() => this.restart(), RESTART_MILLISECONDS),
    );
  }

  private resize(): void {
    this.width = Math.max(this.container.clientWidth, 1);
    this.height = Math.max(this.container.clientHeight, 1);
    const ratio = Math.min(devicePixelRatio, currentTier().pixelRatio);
    this.renderer?.setDrawingBufferSize(this.width, this.height, ratio);
  }
}
