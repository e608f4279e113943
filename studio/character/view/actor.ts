import { Group, MeshStandardMaterial, type Box3, type BufferGeometry } from "three";
import type { Motion } from "../work/motion.ts";
import { CapsuleFigure } from "./capsule-figure.ts";
import { COLORS } from "./colors.ts";
import { Marks } from "./marks.ts";
import { SkinnedFigure } from "./skinned-figure.ts";

export type Costume = "solid" | "grey" | "ghost";

const CLAY = { body: "#e9a75c", left: "#f3cfa0" };

/** One motion on the stage: its figure and its marks. */
export class Actor extends Group {
  readonly #skin: BufferGeometry | undefined;
  readonly #body = new MeshStandardMaterial({ roughness: 0.6 });
  /** Paler, to tell the limbs apart from the side. */
  readonly #left = new MeshStandardMaterial({ roughness: 0.6 });
  readonly #marks = new Marks();
  #figure: SkinnedFigure | CapsuleFigure | undefined;
  #motion: Motion | undefined;
  #costume: Costume = "solid";

  constructor(skin: BufferGeometry | undefined) {
    super();
    this.#skin = skin;
    this.add(this.#marks);
  }

  cast(motion: Motion, costume: Costume): void {
    if (motion !== this.#motion) {
      this.#figure?.removeFromParent().dispose();
      const { figure } = motion;
      this.#figure =
        "nodes" in figure
          ? new SkinnedFigure(figure, this.#skin!, this.#body)
          : new CapsuleFigure(figure, ({ side }) => (side === "left" ? this.#left : this.#body));
      this.add(this.#figure);
    }
    [this.#motion, this.#costume] = [motion, costume];
    const isGhost = costume === "ghost";
    this.#figure!.traverse((part) => (part.castShadow = !isGhost));
    this.#body.color.set(costume === "solid" ? CLAY.body : isGhost ? COLORS.before : "#9aa3b4");
    this.#left.color.set(costume === "solid" ? CLAY.left : isGhost ? COLORS.before : "#c2c8d4");
    for (const material of [this.#body, this.#left]) {
      material.setValues({ transparent: isGhost, opacity: isGhost ? 0.3 : 1 });
      // Where the two poses agree, the ghost gives way.
      material.setValues({ polygonOffset: isGhost, polygonOffsetFactor: 2, polygonOffsetUnits: 8 });
      material.needsUpdate = true;
    }
  }

  pose(frame: number): void {
    this.#figure!.pose(frame);
    this.#marks.show(this.#motion!, frame, this.#costume === "ghost");
  }

  bounds(): Box3 {
    return this.#figure!.bounds();
  }

  dispose(): void {
    for (const part of [this.#figure, this.#marks, this.#body, this.#left]) part?.dispose();
  }
}
