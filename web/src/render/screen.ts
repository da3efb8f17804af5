import { type Camera, type Scene, WebGPURenderer } from "three/webgpu";

/** Denser screens cost fill rate and look no better under multisampling. */
const LARGEST_PIXEL_RATIO = 2;
const RESTART_MILLISECONDS = 1000;

export type Backend = "webgpu" | "webgl2";

/** What the last picture took to draw, shadows included, and what the renderer holds. */
export interface Counts {
  drawCalls: number;
  triangles: number;
  geometries: number;
  geometryBytes: number;
}

/** The canvas and its renderer, replaced together if the graphics device is lost. */
export class Screen {
  readonly counts: Counts = { drawCalls: 0, triangles: 0, geometries: 0, geometryBytes: 0 };
  width = 1;
  height = 1;
  /** Called when a new canvas has replaced a lost one, and is still blank. */
  onRestored = () => {};
  private renderer: WebGPURenderer | undefined;

  constructor(
    readonly container: HTMLElement,
    private readonly forceWebGL: boolean,
  ) {
    this.resize();
    addEventListener("resize", () => this.resize());
  }

  /** Nothing while there is no device to draw with. */
  get backend(): Backend | undefined {
    if (!this.renderer) return undefined;
    return "isWebGPUBackend" in this.renderer.backend ? "webgpu" : "webgl2";
  }

  /** Rejects if the browser has neither WebGPU nor WebGL 2. */
  async start(): Promise<void> {
    const renderer = new WebGPURenderer({
      forceWebGL: this.forceWebGL,
      antialias: true,
      alpha: false,
      reversedDepthBuffer: true,
    });
    await renderer.init();
    renderer.shadowMap.enabled = true;
    renderer.onDeviceLost = () => {
      this.renderer = undefined;
      void renderer.dispose().finally(() => this.restart());
    };
    this.renderer = renderer;
    this.container.replaceChildren(renderer.domElement);
    this.resize();
  }

  draw(scene: Scene, camera: Camera): void {
    if (!this.renderer) return;
    const { info } = this.renderer;
    info.reset();
    this.renderer.render(scene, camera);
    this.counts.drawCalls = info.render.drawCalls;
    this.counts.triangles = info.render.triangles;
    this.counts.geometries = info.memory.geometries;
    this.counts.geometryBytes = info.memory.attributesSize + info.memory.indexAttributesSize;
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
    const ratio = Math.min(devicePixelRatio, LARGEST_PIXEL_RATIO);
    this.renderer?.setDrawingBufferSize(this.width, this.height, ratio);
  }
}
