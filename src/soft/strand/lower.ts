import { vec3 } from "../../math/index.ts";
import { STIFFEST_STRAND } from "../../world/generated/layout.ts";
import { type Lowered, NO_SHEET } from "../lowered.ts";
import { isHair, segmentsOf, type StrandSettings } from "./format.ts";
import { layOut } from "./lay-out.ts";
import { tubesOf } from "./tubes.ts";

const USUAL_DENSITY = 1000;
const FIBRE_MODULUS = 1e9;
const GRAVITY = 9.81;

/** `overhang` is the length ℓ that its own weight bends well over: EI = weight per length · ℓ³. */
const ROPE = {
  overhang: (radius: number): number => 3 * radius,
  sides: 8,
  damping: 1,
  look: { color: "#b08d57", roughness: 0.9, metalness: 0 },
};
const USUAL_FRICTION = 0.5;
const HAIR = {
  overhang: (_: number, length: number): number => length / 4,
  sides: 4,
  damping: 4,
  look: { color: "#5a3825", roughness: 0.5, metalness: 0 },
};

export function lowerStrand(strand: StrandSettings): Lowered {
  const { radius, youngsModulus } = strand;
  const kind = isHair(strand) ? HAIR : ROPE;
  const count = segmentsOf(strand);
  const lines = layOut(strand);
  const shares = lines.flatMap((line) =>
    line.map(
      (point, i) =>
        (vec3.distance(line[i - 1] ?? point, point) + vec3.distance(point, line[i + 1] ?? point)) /
        2,
    ),
  );
  const length = shares.reduce((total, share) => total + share);
  const pitch = length / (lines.length * count);
  const area = Math.PI * radius * radius;
  const massPerLength = strand.mass
    ? strand.mass / length
    : (strand.density ?? USUAL_DENSITY) * area;
  const gyration = (radius * radius) / 4;
  const overhang = kind.overhang(radius, length / lines.length);
  const limp = massPerLength * GRAVITY * overhang * overhang * overhang;
  const bend = strand.bend ?? (youngsModulus ? youngsModulus * area * gyration : limp);
  // Nothing is stiffer to bend than the solid rod that stretches as it does.
  const stretch =
    strand.stretch ?? Math.max((youngsModulus ?? FIBRE_MODULUS) * area, bend / gyration);
  const segments = shares.flatMap((_, i) => (i % (count + 1) < count ? [i, i + 1] : []));
  return {
    look: kind.look,
    model: {
      ...NO_SHEET,
      positions: Float32Array.from(lines.flat(2)),
      masses: Float32Array.from(shares, (share) => share * massPerLength),
      radii: new Float32Array(shares.length).fill((strand.thickness ?? 2 * radius) / 2),
      friction: strand.friction ?? USUAL_FRICTION,
      triangles: new Uint32Array(),
      segments: Uint32Array.from(segments),
      damping: strand.damping ?? kind.damping,
      strands: { segments: count, stretch, bend },
      substepRate: Math.sqrt(bend / (STIFFEST_STRAND * massPerLength)) / (pitch * pitch),
      shown: tubesOf(lines.length, count, radius, kind.sides),
    },
  };
}
