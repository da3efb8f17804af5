import { defineConfig } from "vite";

export default defineConfig({
  // The server puts everything under a token that the build cannot know.
  base: "./",
  // Nearly all of the bundle is three.js, which the first frame needs whole.
  build: { chunkSizeWarningLimit: 1200 },
});
