import * as z from "zod/mini";

/** What the JSON Schema says of a field beyond its zod type. */
export const annotations = z.registry<z.core.JSONSchema.BaseSchema>();

export function annotate<Schema extends z.ZodMiniType>(
  schema: Schema,
  annotation: z.core.JSONSchema.BaseSchema,
): Schema {
  annotations.add(schema, { ...annotations.get(schema), ...annotation });
  return schema;
}

/** A key that must be given, with the help that editors show for it. */
export function required<Schema extends z.ZodMiniType>(
  schema: Schema,
  description: string,
): Schema {
  return annotate(z.clone(schema), { description });
}

/** A key that may be left out. */
export function optional<Schema extends z.ZodMiniType>(
  schema: Schema,
  description: string,
): z.ZodMiniOptional<Schema> {
  return annotate(z.optional(schema), { description });
}

/** A key that takes `value` when it is left out. */
export function defaulted<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: z.core.util.NoUndefined<z.output<Schema>>,
  description: string,
): z.ZodMiniDefault<Schema> {
  const help = `${description} Default: ${JSON.stringify(value)}.`;
  return annotate(z._default(schema, value), { description: help });
}
