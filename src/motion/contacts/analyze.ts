import type { Kinematics } from "../body/kinematics.ts";
import type { Analysis, Contact, Part, FrameSpan } from "./analysis.ts";
import { readCorrections } from "./corrections.ts";
import { findFlights, measureFlight } from "./flights.ts";
import { findFloor, findFloorVelocity } from "./floor.ts";
import { markGlides } from "./glides.ts";
import { findLoop } from "./loop.ts";
import type { AnalysisSettings } from "./options.ts";
import { markRests } from "./rests.ts";
import { mark, maxOver, median, spansWhere } from "./spans.ts";
import { supportAt } from "./support.ts";
import { measureSpeeds, traceOf } from "./trace.ts";

/** Finds what bears a character on each frame, and the flights in which nothing does. */
export function analyze(kinematics: Kinematics, settings: AnalysisSettings): Analysis {
  const { frameCount, firstFrame, space } = kinematics;
  const { gravity, strict } = settings;
  const loop = findLoop(kinematics, settings.loop);
  const trace = traceOf(kinematics, loop);
  const { limbs, offset, last } = trace;
  const corrections = readCorrections(settings, kinematics, trace, loop);

  const floor =
    settings.floor === undefined ? findFloor(trace, gravity) : settings.floor * space.scale;
  const floorVelocity = findFloorVelocity(trace, floor, settings.floorSpeed);
  if (floorVelocity.some((part) => part !== 0)) measureSpeeds(trace, floorVelocity);

  markRests(trace, floor, gravity);
  corrections.apply();
  const borne = corrections.held.map((held, f) => held | Number(limbs.some((l) => l.touching[f])));
  const flying = corrections.free.map((free, f) => free & ~borne[f]);
  for (const span of findFlights(trace, borne, floor, gravity)) mark(flying, span);
  markGlides(trace, floor, flying);
  corrections.apply();

  const inTake = ({ startFrame, endFrame }: FrameSpan): FrameSpan => ({
    startFrame: startFrame + offset,
    endFrame: endFrame + offset,
  });
  const byTakeFrame = (flags: Uint8Array): Uint8Array => {
    const result = new Uint8Array(frameCount);
    result.set(flags.subarray(firstFrame - offset, frameCount - offset), firstFrame);
    return result;
  };
  const end = loop ? firstFrame + loop.period : frameCount;
  const flights = spansWhere(0, last, (f) => flying[f] === 1)
    .map((span) => {
      const flight = measureFlight(span, trace, gravity);
      const judged = flight.judged && maxOver(span, (f) => corrections.exempt[f]) === 0;
      return { ...flight, ...inTake(span), judged };
    })
    .filter(({ startFrame }) => startFrame >= firstFrame && startFrame < end);
  const parts = limbs.map(({ name, kind, points, touching }): Part => {
    const nodes = [...new Set(points.map(({ node }) => node))];
    return { name, kind, nodes, touching: byTakeFrame(touching) };
  });
  const contacts = limbs.flatMap(({ name, kind, touching, low }) =>
    spansWhere(firstFrame - offset, frameCount - 1 - offset, (f) => touching[f] === 1).map(
      (span): Contact => {
        const height = median(low.subarray(span.startFrame, span.endFrame + 1)) - floor;
        return { part: name, kind, ...inTake(span), height };
      },
    ),
  );
  return {
    kinematics,
    gravity,
    strict,
    floor,
    floorVelocity,
    loop,
    firstFrame,
    parts,
    contacts: contacts.sort((a, b) => a.startFrame - b.startFrame),
    flights,
    exempt: byTakeFrame(corrections.exempt),
    support: (frame) => (frame < firstFrame ? [] : supportAt(trace, frame - offset)),
    trace,
  };
}
