import { field, Refusal } from "./field.ts";
import { MAX_NAME_LENGTH } from "./limits.ts";
import { mustBe } from "./wording.ts";

/** Other engines take a body itself. */
const hintFor = (value: unknown): string =>
  value instanceof Object && "removed" in value ? " Give the handle's .name." : "";

export const name = field<string, string>(
  { type: "string", minLength: 1, maxLength: MAX_NAME_LENGTH },
  (value) =>
    typeof value === "string" && value.length > 0 && value.length <= MAX_NAME_LENGTH
      ? value
      : new Refusal(mustBe(`text of 1 to ${MAX_NAME_LENGTH} characters`, value) + hintFor(value)),
);
