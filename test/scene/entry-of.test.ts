import { expect, test } from "vitest";
import { parseScene } from "../../src/scene/index.ts";

test("every object leads back to the entry that makes it", () => {
  const shape = { type: "sphere", radius: 0.1 };
  const scene = parseScene(
    JSON.stringify({
      bodies: [
        { shape },
        { name: "bead", shape, repeat: { type: "row", count: 3, step: [1, 0, 0] } },
        { name: "bead_9", shape },
      ],
      rigs: [{ type: "ragdoll", name: "ada" }],
      rules: [
        { type: "topple", length: 1 },
        { type: "fall", name: "drop", height: 1 },
      ],
      timeline: [
        { time: 2, type: "remove", body: "late" },
        { time: 1, type: "add", body: { name: "late", shape } },
      ],
    }),
  );
  const entries = {
    sphere_0: ["bodies", 0],
    bead_2: ["bodies", 1],
    bead_9: ["bodies", 2],
    "ada.head": ["rigs", 0],
    topple_0: ["rules", 0],
    drop: ["rules", 1],
    late: ["timeline", 1, "body"],
    bead_3: undefined,
  };
  for (const [name, path] of Object.entries(entries)) expect(scene.entryOf(name)).toEqual(path);
});
