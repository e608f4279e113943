import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";
import { portableRules, repeatableRules } from "./lint/determinism.js";
import { importDirection } from "./lint/import-direction.js";

/** A room imports only from the rows above its own. */
const ROOMS = [
  ["kernel"],
  ["src/math"],
  ["src/geometry"],
  ["src/schema"],
  ["src/clip"],
  ["src/simulation"],
  ["src/anatomy"],
  ["src/effects"],
  ["src/noise"],
  ["src/expression"],
  ["src/world"],
  ["src/threads", "src/rollback"],
  ["src/rules"],
  ["src/soft", "src/particles", "src/flocks", "src/rigs"],
  ["src/motion"],
  ["src/formats"],
  ["src/scene", "src/curves"],
  ["src/disk"],
  ["src/explore"],
  ["src/worker"],
  ["src/three", "scene.schema.json"],
  ["src/cli", "studio"],
];

/** These record, time, analyse or show motion, and feed nothing back into a simulation. */
const OBSERVERS = [
  "src/{clip,motion,formats,three,cli}/**",
  "src/curves/**",
  "src/explore/{jobs/progress,queue/queue-runner}.ts",
  "src/worker/{playback,serve,swarm-samples}.ts",
  "src/scene/bake*.ts",
  "src/scene/{plot,swarms}/**",
  "src/world/profile.ts",
  "src/threads/shared-kernel.ts",
];

export default defineConfig(
  globalIgnores(["dist", "out", "src/*/generated"]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
    },
  },
  { files: ["**/*.d.ts"], rules: { "@typescript-eslint/no-unused-vars": "off" } },
  {
    files: ["kernel/**/*.ts", "src/**/*.ts", "studio/**/*.{ts,tsx}"],
    plugins: { aplomb: { rules: { "import-direction": importDirection } } },
    rules: { "aplomb/import-direction": ["error", ROOMS] },
  },
  {
    files: ["src/**/*.ts"],
    ignores: OBSERVERS,
    rules: portableRules,
  },
  {
    files: ["kernel/**/*.ts"],
    rules: {
      ...repeatableRules,
      // In AssemblyScript == is ===, and a literal can be a u64.
      eqeqeq: "off",
      "no-loss-of-precision": "off",
    },
  },
);
