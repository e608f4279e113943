export const GREY = { color: "#808080", roughness: 0.5, metalness: 0 };
export const CUBE = { type: "box", size: [1, 1, 1] };

/**
 * A simulation that follows formulas. An actor's `at(time)` gives any of position, rotation, scale,
 * shape and look, or nothing while it is absent.
 */
export function scripted(actors, { rate = 60, duration = 1 } = {}) {
  let objects = [];
  return {
    rate,
    duration,
    stepCount: 0,
    step() {
      this.stepCount++;
    },
    frame(blend) {
      const time = (this.stepCount - 1 + blend) / rate;
      const states = actors
        .map((actor) => ({ actor, state: actor.at(time) }))
        .filter(({ state }) => state)
        .map(({ actor, state }) => ({ shape: CUBE, look: GREY, moves: true, ...actor, ...state }));
      const isSame = ({ name, shape, look }, i) =>
        name === objects[i].name && shape === objects[i].shape && look === objects[i].look;
      if (states.length !== objects.length || !states.every(isSame)) {
        objects = states.map(({ name, shape, look, moves }) => ({ name, shape, look, moves }));
      }
      const poses = states.flatMap(
        ({ position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }) => [
          ...position,
          ...rotation,
          ...scale,
        ],
      );
      return { objects, poses: Float64Array.from(poses) };
    },
  };
}

export async function bytesOf(chunks) {
  const parts = [];
  for await (const chunk of chunks) parts.push(chunk);
  return new Uint8Array(Buffer.concat(parts));
}
