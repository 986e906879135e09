import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // `schedlab serve` puts the page under a secret path, so every URL is relative.
  base: "./",
  plugins: [react()],
  build: { target: "safari16", chunkSizeWarningLimit: 1000 },
  test: { include: ["src/**/*.test.ts"] },
});
