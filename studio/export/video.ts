import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  WebMOutputFormat,
} from "mediabunny";
import { stepAt } from "../../src/simulation/steps.ts";
import type { Session } from "../session/session.ts";
import type { Job } from "./job.ts";

/** Where a session is shown. */
export interface VideoStage {
  readonly canvas: HTMLCanvasElement;
  /** Draws at once. */
  draw(): void;
}

/** In pixels. Every encoder takes this much. */
const LARGEST = { width: 1920, height: 1080 };
/** A video is put together in memory. */
const MAX_SECONDS = 600;

/** H.264 needs even sides. */
function sizeFor({ width, height }: HTMLCanvasElement): { width: number; height: number } {
  const scale = Math.min(1, LARGEST.width / width, LARGEST.height / height);
  const even = (side: number): number => 2 * Math.max(1, Math.floor((side * scale) / 2));
  return { width: even(width), height: even(height) };
}

/** Films the whole scene at the session's speed, one frame at a time, however long each takes. */
export async function recordVideo(
  session: Session,
  stage: VideoStage,
  { fps = 30, signal, onProgress }: Job,
): Promise<{ blob: Blob; extension: string }> {
  const size = sizeFor(stage.canvas);
  const codec =
    "VideoEncoder" in globalThis &&
    (await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], size));
  if (!codec) {
    throw new Error(
      "This browser cannot make a video here. That needs WebCodecs, which current Chrome, Edge, Firefox and Safari offer on localhost and over HTTPS.",
    );
  }
  const speed = session.speed.peek();
  const seconds = session.scene.peek()!.duration / speed;
  if (seconds > MAX_SECONDS) {
    throw new Error(
      `A video may last ${MAX_SECONDS} s, and this one would last ${Math.round(seconds)} s.`,
    );
  }
  const format =
    codec === "avc" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const film = new OffscreenCanvas(size.width, size.height);
  const source = new CanvasSource(film, { codec, quality: QUALITY_HIGH });
  output.addVideoTrack(source, { frameRate: fps });

  const before = {
    time: session.time.peek(),
    playing: session.playing.peek(),
    error: session.error.peek(),
  };
  const count = Math.max(1, stepAt(seconds, fps));
  session.playing.value = false;
  try {
    await output.start();
    for (let i = 0; i < count; i++) {
      await session.seek((i * speed) / fps);
      signal.throwIfAborted();
      const error = session.error.peek();
      if (error && error !== before.error) throw new Error(error.message);
      stage.draw();
      film.getContext("2d")!.drawImage(stage.canvas, 0, 0, size.width, size.height);
      await source.add(i / fps, 1 / fps);
      onProgress((i + 1) / count);
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  } finally {
    void session.seek(before.time);
    session.playing.value = before.playing;
  }
  const blob = new Blob([output.target.buffer!], { type: format.mimeType });
  return { blob, extension: format.fileExtension.slice(1) };
}
