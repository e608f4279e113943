/** The keys and indices that lead from the top of the input to one value. */
export type Path = readonly (string | number)[];

/** `["bodies", 0, "shape"]` as `bodies[0].shape`. */
export function formatPath(path: Path): string {
  const parts = path.map((key, depth) => {
    if (typeof key === "number") return `[${key}]`;
    if (!/^[\w$]{1,60}$/.test(key)) return `[${quote(key)}]`;
    return depth === 0 ? key : `.${key}`;
  });
  return parts.join("");
}

/** A user's text as it stands in a message: quoted, escaped, and cut short if it is long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}...` : text);
}

/** Input that Aplomb refuses. Whatever was given it stays as it was. */
export class InputError extends Error {
  override readonly name = "InputError";
  /** Where the fault is, such as `["bodies", 0, "mass"]`. */
  readonly path: (string | number)[];
  /** What is wrong, without the place. */
  readonly reason: string;
  /** Where in a file, such as `door.json:14:18`, if the input came from one. */
  readonly place: string | undefined;

  constructor(path: Path, reason: string, place?: string, cause?: unknown) {
    const fault = path.length > 0 ? `${formatPath(path)}: ${reason}` : reason;
    super(place === undefined ? fault : `${place}  ${fault}`, cause === undefined ? {} : { cause });
    this.path = [...path];
    this.reason = reason;
    this.place = place;
  }
}
