import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // The default leaves a core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    // Test files share loaded modules, and so the kernel is compiled once in each worker.
    isolate: false,
    // Only there to end a hang: speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
