import type { Skin, Take } from "../../../src/clip/take.ts";
import { readAnimation } from "../../../src/formats/animation-file.ts";
import type { AnimationFile, AnimationFormat } from "../../../src/formats/index.ts";
import { fileReportOf } from "../../../src/formats/reports/file-report.ts";
import { parseBoneMap } from "../../../src/motion/body/index.ts";
import { inspect, type CheckOptions } from "../../../src/motion/check.ts";
import type { Analysis } from "../../../src/motion/contacts/analysis.ts";
import { mend } from "../../../src/motion/fix/fix.ts";
import type { RepairOptions } from "../../../src/motion/fix/options.ts";
import type { Repair, Report } from "../../../src/motion/index.ts";
import { isCharacterFile } from "../file-kinds.ts";
import { motionOf } from "./motion-of.ts";
import type { Motion } from "./motion.ts";

export interface Job {
  /** Its number in the file. */
  readonly animation: number;
  /** Those of `check`, with the bone map as text. */
  readonly options: Omit<CheckOptions, "boneMap"> & { readonly boneMap?: string };
  readonly fix?: RepairOptions;
}

export interface OpenedFile {
  readonly name: string;
  readonly format: AnimationFormat;
  readonly animations: readonly string[];
  readonly warnings: readonly string[];
  readonly skin: Skin | undefined;
}

export interface FixedMotion extends Motion {
  readonly repairs: readonly Repair[];
  readonly isRetimed: boolean;
}

/** Reads, checks, fixes and writes one character's file. It is the whole of the worker's job. */
export class Workbench {
  #files: readonly File[] = [];
  #main!: File;
  #read?: { readonly fps: number | undefined; readonly file: AnimationFile };
  #hasSkin = false;

  async open(files: readonly File[]): Promise<OpenedFile> {
    this.#files = files;
    this.#main = files.find(({ name }) => isCharacterFile(name)) ?? files[0];
    const { format, takes, warnings: ofFile } = await this.#fileAt(undefined);
    const warnings = [...ofFile];
    const skin = await takes[0].skin?.().catch(({ message }: Error) => {
      warnings.push(`The mesh is not shown. ${message}`);
      return undefined;
    });
    this.#hasSkin = skin !== undefined && skin.indices.length > 0;
    return {
      name: this.#main.name,
      format,
      animations: takes.map(({ name }, index) => name || `Animation ${index}`),
      warnings,
      // A copy to hand over, as the take keeps its own.
      skin: this.#hasSkin ? structuredClone(skin) : undefined,
    };
  }

  async check(job: Job): Promise<Motion> {
    const { analysis, report } = await inspect(await this.#takeOf(job), optionsOf(job));
    return motionOf(analysis, report, this.#hasSkin);
  }

  async fix(job: Job): Promise<FixedMotion> {
    const { analysis, fixed } = await this.#mend(job);
    const { after, repairs, take } = fixed;
    const isRetimed = take.sourceFrames.some((source, frame) => source !== frame);
    return { ...motionOf(analysis, after, this.#hasSkin), repairs, isRetimed };
  }

  /** The file with each job's fix. Another family of format holds the first job's animation alone. */
  async write(jobs: readonly Job[], format: AnimationFormat): Promise<Uint8Array> {
    const file = await this.#fileAt(jobs[0].options.fps);
    const isEdit = [file.format, format].every(isGltf) || file.format === format;
    const outcomes = [];
    for (const job of isEdit ? jobs : jobs.slice(0, 1)) outcomes.push(await this.#outcomeOf(job));
    const { metersPerUnit, up } = outcomes[0].report;
    const takes = outcomes.map(({ take }) => take);
    return file.write(takes, { format, unit: metersPerUnit, up });
  }

  /** The HTML report of an animation: as fixed, if the job has a fix. */
  async report(job: Job): Promise<Uint8Array> {
    const { reportPage } = await import("../../../src/formats/reports/html/report-page.ts");
    const takes = [{ index: job.animation, ...(await this.#outcomeOf(job)) }];
    const { warnings } = await this.#fileAt(job.options.fps);
    const name = job.fix ? `${this.#main.name}, fixed` : this.#main.name;
    return new TextEncoder().encode(reportPage(fileReportOf(name, takes, warnings), takes));
  }

  /** A job's animation, fixed if it asks for that, and what a check says of it. */
  async #outcomeOf(job: Job): Promise<{ take: Take; analysis: Analysis; report: Report }> {
    if (job.fix) {
      const { analysis, fixed } = await this.#mend(job);
      return { take: fixed.take, analysis, report: fixed.after };
    }
    const take = await this.#takeOf(job);
    return { take, ...(await inspect(take, optionsOf(job))) };
  }

  async #mend(job: Job): ReturnType<typeof mend> {
    return mend(await this.#takeOf(job), { ...optionsOf(job), ...job.fix });
  }

  async #takeOf({ animation, options }: Job): Promise<Take> {
    return (await this.#fileAt(options.fps)).takes[animation];
  }

  /** A glTF has no frames of its own, so a new rate means reading it again. */
  async #fileAt(fps: number | undefined): Promise<AnimationFile> {
    const known = this.#read;
    if (known && (known.fps === fps || !isGltf(known.file.format))) return known.file;
    const file = await readAnimation(await this.#main.arrayBuffer(), {
      file: this.#main.name,
      read: (path) => this.#beside(path),
      fps,
    });
    this.#read = { fps, file };
    return file;
  }

  /** Only what came with the file: nothing is fetched. A drop has no folders, so a name will do. */
  async #beside(path: string): Promise<ArrayBuffer> {
    const found =
      this.#files.find(({ name }) => name === path) ??
      this.#files.find(({ name }) => name === path.split("/").at(-1));
    if (!found) throw new Error(`open it together with ${this.#main.name}`);
    return found.arrayBuffer();
  }
}

function isGltf(format: AnimationFormat): boolean {
  return format === "glb" || format === "gltf";
}

function optionsOf({ options: { boneMap, ...options } }: Job): CheckOptions {
  return { ...options, boneMap: boneMap === undefined ? undefined : parseBoneMap(boneMap) };
}
