// Runs in the page before the viewer, for `bench.ts`. Every command is still encoded, but none is
// rasterised and nothing is composited: in software, that takes seconds a frame.

if (isSecureContext) {
  const { submit } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function () {
    submit.call(this, []);
  };
  addEventListener("DOMContentLoaded", () => {
    document.body.style.opacity = "0";
  });
}
