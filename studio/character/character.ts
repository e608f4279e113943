import { computed, signal } from "@preact/signals";
import type { AnimationFormat } from "../../src/formats/index.ts";
import type { RepairOptions } from "../../src/motion/fix/options.ts";
import { correctionsOf, type Edit } from "./edits.ts";
import type { Motion } from "./work/motion.ts";
import type { RemoteWorkbench } from "./work/remote-workbench.ts";
import type { FixedMotion, Job, OpenedFile } from "./work/workbench.ts";

export type Overrides = Omit<Job["options"], "contact" | "noContact" | "exempt">;

/** What the user has asked of one animation. */
export interface Draft {
  readonly edits: readonly Edit[];
  readonly fix?: RepairOptions;
}

/** The newest results. They stay while newer ones are worked out, and if those fail. */
export interface Results {
  readonly animation: number;
  readonly before: Motion;
  readonly after?: FixedMotion;
}

/** One open file: what the user asks of it, and the answers of its workbench. */
export class Character {
  readonly animation = signal(0);
  /** As on the command line, they hold for every animation. */
  readonly overrides = signal<Overrides>({});
  readonly #drafts = signal<Readonly<Partial<Record<number, Draft>>>>({});
  readonly draft = computed<Draft>(() => this.#drafts.value[this.animation.value] ?? { edits: [] });
  /** Whether any animation has a fix. */
  readonly hasFix = computed(() => Object.values(this.#drafts.value).some((draft) => draft?.fix));
  readonly results = signal<Results | undefined>(undefined);
  readonly activity = signal<"Checking" | "Fixing" | undefined>(undefined);
  readonly error = signal<string | undefined>(undefined);

  readonly file: OpenedFile;
  readonly #workbench: RemoteWorkbench;
  /** The jobs that `results` answer. */
  #answered = { check: "", fix: "" };
  #working: Promise<void> | undefined;

  private constructor(workbench: RemoteWorkbench, file: OpenedFile) {
    this.#workbench = workbench;
    this.file = file;
  }

  /** Rejects unless the file has an animation to show. `like` lends its settings, if they suit. */
  static async open(
    workbench: RemoteWorkbench,
    files: readonly File[],
    like?: Character,
  ): Promise<Character> {
    const character = new Character(workbench, await workbench.open(files));
    const { animations } = character.file;
    if (like && String(like.file.animations) === String(animations)) {
      character.overrides.value = like.overrides.value;
      character.#drafts.value = like.#drafts.value;
      await character.choose(like.animation.value);
      if (character.results.value) return character;
      character.overrides.value = character.#drafts.value = {};
    }
    // A file of many animations often holds a lone pose, which need not stop the others.
    for (const index of animations.keys()) {
      await character.choose(index);
      if (character.results.value) return character;
    }
    throw new Error(`${character.file.name}  ${character.error.value}`);
  }

  choose(animation: number): Promise<void> {
    this.animation.value = animation;
    return this.#refresh();
  }

  /** `undefined` gives an option back to be worked out. */
  override(change: Overrides): Promise<void> {
    this.overrides.value = { ...this.overrides.value, ...change };
    return this.#refresh();
  }

  revise(change: Partial<Draft>): Promise<void> {
    const draft = { ...this.draft.value, ...change };
    this.#drafts.value = { ...this.#drafts.value, [this.animation.value]: draft };
    return this.#refresh();
  }

  edit(edit: Edit): Promise<void> {
    return this.revise(edit.length > 0 ? { edits: [...this.draft.value.edits, edit] } : {});
  }

  /** The file with every fix that has been asked for, or in a new format the chosen animation. */
  write(format: AnimationFormat): Promise<Uint8Array> {
    const chosen = this.animation.value;
    const others = [...this.file.animations.keys()].filter(
      (index) => index !== chosen && this.#drafts.value[index]?.fix,
    );
    const jobs = [chosen, ...others].map((index) => this.#jobOf(index));
    return this.#workbench.write(jobs, format);
  }

  report({ isFixed }: { isFixed: boolean }): Promise<Uint8Array> {
    const job = this.#jobOf(this.animation.value);
    return this.#workbench.report(isFixed ? job : { ...job, fix: undefined });
  }

  close(): void {
    this.#workbench.close();
  }

  #jobOf(animation: number): Job {
    const { edits = [], fix } = this.#drafts.value[animation] ?? {};
    return { animation, options: { ...this.overrides.value, ...correctionsOf(edits) }, fix };
  }

  /** One job runs at a time. Of those that are asked for meanwhile, only the newest follows it. */
  #refresh(): Promise<void> {
    return (this.#working ??= this.#work().finally(() => {
      this.#working = this.activity.value = undefined;
    }));
  }

  async #work(): Promise<void> {
    for (;;) {
      const job = this.#jobOf(this.animation.value);
      const isNewest = (): boolean =>
        JSON.stringify(job) === JSON.stringify(this.#jobOf(this.animation.value));
      try {
        await this.#check(job);
        if (isNewest()) await this.#fix(job);
        this.error.value = undefined;
      } catch (error) {
        if (isNewest()) this.error.value = (error as Error).message;
      }
      if (isNewest()) return;
    }
  }

  async #check({ animation, options }: Job): Promise<void> {
    const check = JSON.stringify([animation, options]);
    if (check === this.#answered.check) return;
    this.activity.value = "Checking";
    const before = await this.#workbench.check({ animation, options });
    if (animation !== this.animation.value) return;
    // The old fix stays on show until the new one comes, so that the view does not flicker.
    const old = this.results.value;
    const after = old?.animation === animation ? old.after : undefined;
    this.#answered.check = check;
    if (!after) this.#answered.fix = "";
    this.results.value = { animation, before, after };
  }

  async #fix(job: Job): Promise<void> {
    const fix = JSON.stringify(job);
    if (fix === this.#answered.fix) return;
    if (job.fix) this.activity.value = "Fixing";
    const after = job.fix && (await this.#workbench.fix(job));
    this.#answered.fix = fix;
    this.results.value = { ...this.results.value!, after };
  }
}
