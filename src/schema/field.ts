import * as z from "zod/mini";
import { annotate } from "./help.ts";
import type { Path } from "./input-error.ts";

/** What a reader returns in place of a value that it will not take. */
export class Refusal {
  readonly reason: string;
  /** From the value that was read to the part at fault. */
  readonly path: Path;

  constructor(reason: string, path: Path = []) {
    this.reason = reason;
    this.path = path;
  }
}

/** `schema`, followed by a step that converts its result or refuses it. */
export function convert<Schema extends z.ZodMiniType, Output>(
  schema: Schema,
  read: (value: z.output<Schema>) => Output | Refusal,
): z.ZodMiniType<Output, z.input<Schema>> {
  const step = z.transform((input: z.output<Schema>, { issues }) => {
    const result = read(input);
    if (!(result instanceof Refusal)) return result;
    issues.push({ code: "custom", input, message: result.reason, path: [...result.path] });
    return z.NEVER;
  });
  return z.pipe(schema, step) as z.ZodMiniType as z.ZodMiniType<Output, z.input<Schema>>;
}

/** A value that one function checks and converts, and the JSON Schema that says the same. */
export function field<Input, Output>(
  jsonSchema: z.core.JSONSchema.BaseSchema,
  read: (value: unknown) => Output | Refusal,
): z.ZodMiniType<Output, Input> {
  return annotate(
    convert(z.unknown() as z.ZodMiniType as z.ZodMiniType<unknown, Input>, read),
    jsonSchema,
  );
}
