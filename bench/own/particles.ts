import { MeshBasicMaterial, Scene } from "three";
import * as quarks from "three.quarks";
import type * as Particles from "../../src/particles/index.ts";
import { builtEntry } from "../engines/aplomb/index.ts";

const DT = 1 / 60;
const LIFE = [1.5, 2.5] as const;
const SPEED = [4, 6] as const;
const MEAN_LIFE = 2;
/** Long enough for deaths to balance births. */
const WARM_UP = 160;
/** A spell is timed whole, since a pool sheds its dead only every few frames. */
const SPELL = 16;
const SPELLS = 5;

/** The count, and the means of height, size and green: what both sides must agree on. */
type Summary = number[];

interface Side {
  /** One frame, up to the buffers being ready to draw. */
  play(): void;
  summary(): Summary;
}

function summarize(count: number, ...values: ((i: number) => number)[]): Summary {
  const indices = Array.from({ length: count }, (_, i) => i);
  return [count, ...values.map((value) => indices.reduce((sum, i) => sum + value(i), 0) / count)];
}

function aplombSide({ ParticleSystem }: typeof Particles, count: number, isStepped = false) {
  const system = new ParticleSystem({
    birthRate: count / MEAN_LIFE,
    life: LIFE,
    speed: SPEED,
    emitter: { type: "sphere", radius: 0.5, surface: true },
    size: 0.1,
    sizeOverLife: [1, 0.25],
    colorOverLife: ["#ffff00", "#ff0000"],
    opacityOverLife: [1, 0],
    draw: { type: "billboard" },
  });
  if (isStepped) system.placeAt([0, 0, 0]);
  const [swarm] = system.frame().swarms;
  return {
    play(): void {
      system.step();
      system.frame();
    },
    summary: () =>
      summarize(
        swarm.count,
        (i) => swarm.positions[3 * i + 1],
        (i) => swarm.sizes[i],
        (i) => swarm.colors[4 * i + 1] / 255,
      ),
    /** All of the kernel's memory, which holds the drawing buffers too. */
    memory(): string {
      const bytesFor = (items: number) => Math.round(swarm.positions.buffer.byteLength / items);
      return `${bytesFor(swarm.count)} bytes for each alive, ${bytesFor(swarm.description.capacity)} for each slot`;
    },
  };
}

function quarksSide(count: number): Side {
  const { ConstantValue, IntervalValue, Vector3 } = quarks;
  const system = new quarks.ParticleSystem({
    duration: 1000,
    worldSpace: true,
    emissionOverTime: new ConstantValue(count / MEAN_LIFE),
    startLife: new IntervalValue(...LIFE),
    startSpeed: new IntervalValue(...SPEED),
    startSize: new ConstantValue(0.1),
    shape: new quarks.SphereEmitter({ radius: 0.5, thickness: 0 }),
    material: new MeshBasicMaterial(),
    renderMode: quarks.RenderMode.BillBoard,
    behaviors: [
      new quarks.ApplyForce(new Vector3(0, -1, 0), new ConstantValue(9.81)),
      new quarks.SizeOverLife(
        new quarks.PiecewiseBezier([[new quarks.Bezier(1, 0.75, 0.5, 0.25), 0]]),
      ),
      new quarks.ColorOverLife(
        new quarks.Gradient(
          [
            [new Vector3(1, 1, 0), 0],
            [new Vector3(1, 0, 0), 1],
          ],
          [
            [1, 0],
            [0, 1],
          ],
        ),
      ),
    ],
  });
  const renderer = new quarks.BatchedRenderer();
  new Scene().add(renderer, system.emitter);
  renderer.addSystem(system);
  const buffer = (name: string) => renderer.batches[0].geometry.getAttribute(name);
  return {
    play: () => renderer.update(DT),
    summary: () =>
      summarize(
        system.particleNum,
        (i) => buffer("offset").getY(i),
        (i) => buffer("size").getX(i),
        (i) => buffer("color").getY(i),
      ),
  };
}

/** Each side's milliseconds a frame in its median spell. They take turns, so a busy spell hits all alike. */
function medianTimes(sides: readonly Side[]): number[] {
  const times = sides.map((): number[] => []);
  for (let spell = -WARM_UP / SPELL; spell < SPELLS; spell++) {
    const spent = sides.map(() => 0);
    for (let frame = 0; frame < SPELL; frame++) {
      sides.forEach((side, i) => {
        const start = performance.now();
        side.play();
        spent[i] += performance.now() - start;
      });
    }
    if (spell >= 0) spent.forEach((time, i) => times[i].push(time / SPELL));
  }
  return times.map((each) => each.sort((a, b) => a - b)[SPELLS >> 1]);
}

/** three.quarks steps by Euler's method, which puts its particles about 3% lower. */
function checkAgreement(ours: Summary, theirs: Summary): void {
  if (ours.every((value, i) => Math.abs(value / theirs[i] - 1) < 0.05)) return;
  throw new Error(`The sides did different work: ${ours.join(", ")} and ${theirs.join(", ")}.`);
}

export async function particlesReport(count: number): Promise<string> {
  const library: typeof Particles = await import(builtEntry("aplomb/particles").href);
  const ours = [count, 10 * count].flatMap((size) =>
    [false, true].map((isStepped) => aplombSide(library, size, isStepped)),
  );
  const peer = quarksSide(count);
  const [theirs, ...times] = medianTimes([peer, ...ours]);
  for (const side of ours.slice(0, 2)) checkAgreement(side.summary(), peer.summary());
  const lines = ours.map((side, i) => {
    const what = `Aplomb, ${side.summary()[0]}, ${i % 2 ? "stepped" : "closed form"}`;
    const against =
      i < 2
        ? `${(theirs / times[i]).toFixed(1)} times as fast`
        : `${(times[i] / times[i - 2]).toFixed(1)} times as long, ${side.memory()}`;
    return `${what}: ${times[i].toFixed(2)} ms a frame, ${against}`;
  });
  return [
    `three.quarks, ${peer.summary()[0]}: ${theirs.toFixed(2)} ms a frame`,
    ...lines,
    `particles: ratio ${(theirs / times[0]).toFixed(2)}`,
  ].join("\n");
}
