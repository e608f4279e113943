import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  SRGBColorSpace,
  type Texture,
  TextureLoader,
} from "three";
import type { SPRITES } from "../../schema/swarm-drawing.ts";

const SIDE = 64;

/** Opacity and brightness at a point, with x and y from -1 to 1, and r from the middle. */
type Painter = (x: number, y: number, r: number) => readonly [opacity: number, shade?: number];

const { smoothstep, clamp } = MathUtils;
const within = (distance: number, edge: number, blur: number): number =>
  1 - smoothstep(distance, edge - blur, edge);
const bell = (distance: number, width: number): number => Math.exp(-((distance / width) ** 2));

/** Lumps from about -1 to 1: waves in unrelated directions, each bent by those before it. */
function billows(x: number, y: number): number {
  let sum = 0;
  for (let wave = 0; wave < 7; wave++) {
    const along = x * Math.cos(2.4 * wave) + y * Math.sin(2.4 * wave);
    sum += Math.sin(3.5 * 1.3 ** wave * along + 5 * wave + 1.5 * sum) * 0.42 * 0.8 ** wave;
  }
  return sum;
}

const PAINTERS: Record<(typeof SPRITES)[number], Painter> = {
  soft: (_x, _y, r) => [Math.max(0, 1 - r * r) ** 2],
  disc: (_x, _y, r) => [within(r, 1, 0.08)],
  ring: (_x, _y, r) => [within(Math.abs(r - 0.84), 0.15, 0.08)],
  spark: (_x, _y, r) => [(1.2 * bell(r, 0.4) + 0.25 * (1 - r)) * within(r, 1, 0.2)],
  bubble(x, y, r) {
    const glint = bell(Math.hypot(x + 0.38, y - 0.42), 0.17);
    const rim = r ** 6;
    return [(0.14 + 0.9 * rim + glint) * within(r, 1, 0.06), 0.85 - 0.15 * rim + glint];
  },
  smoke(x, y, r) {
    const lumps = billows(x, y);
    return [within(r - 0.2 * lumps, 0.9, 0.8) * within(r, 1, 0.2), 0.88 + 0.12 * lumps];
  },
  flame(x, y, r) {
    const across = (x + 0.12 * billows(x, y / 2) * (y + 1)) / (0.72 - 0.3 * y);
    return [within(Math.hypot(across, y), 1, 0.8) * within(r, 1, 0.1)];
  },
  flake(x, y, r) {
    const sector = Math.PI / 3;
    const angle = Math.abs(MathUtils.euclideanModulo(Math.atan2(y, x), sector) - sector / 2);
    const [along, across] = [r * Math.cos(angle), r * Math.sin(angle)];
    const twig = across < 0.24 ? Math.abs(along - 0.5 - 0.8 * across) : 1;
    return [within(Math.min(across, twig, r - 0.2), 0.12, 0.07) * within(r, 1, 0.1)];
  },
};

function paint(painter: Painter): Texture {
  const pixels = new Uint8Array(4 * SIDE * SIDE);
  for (let i = 0; i < SIDE * SIDE; i++) {
    const [x, y] = [i % SIDE, Math.floor(i / SIDE)].map((at) => (2 * at) / (SIDE - 1) - 1);
    const [opacity, shade = 1] = painter(x, y, Math.hypot(x, y));
    pixels.fill(255 * clamp(shade, 0, 1), 4 * i, 4 * i + 3);
    pixels[4 * i + 3] = 255 * clamp(opacity, 0, 1);
  }
  const texture = new DataTexture(pixels, SIDE, SIDE);
  texture.generateMipmaps = texture.needsUpdate = true;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.magFilter = LinearFilter;
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

/** A built-in sprite, or a soft dot that stands in until `onLoad` is given the user's picture. */
export function spriteOf(sprite: string, onLoad: (picture: Texture) => void): Texture {
  if (Object.hasOwn(PAINTERS, sprite)) return paint(PAINTERS[sprite as keyof typeof PAINTERS]);
  if (typeof document !== "undefined") {
    new TextureLoader().loadAsync(sprite).then(
      (picture) => onLoad(Object.assign(picture, { colorSpace: SRGBColorSpace })),
      () => console.warn(`Aplomb: the sprite "${sprite.slice(0, 80)}" cannot be read.`),
    );
  }
  return paint(PAINTERS.soft);
}
