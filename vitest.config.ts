import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** These start other programs and take longest. Begun last, one would run on while cores idle. */
const SLOW = /test\/(package|studio|docs|bake|kernel)\//;

class SlowFirst extends BaseSequencer {
  override async sort(files: Parameters<BaseSequencer["sort"]>[0]) {
    const rank = ({ moduleId }: { moduleId: string }): number => (SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // The default leaves a core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    // Test files share loaded modules, and so the kernel is compiled once in each worker.
    isolate: false,
    sequence: { sequencer: SlowFirst },
    // Only there to end a hang: speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
