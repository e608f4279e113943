import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Only there to end a hang: speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
