/**
 * Spells out control characters and half surrogate pairs, which XML cannot hold and a terminal
 * would obey, and the marks that reorder text.
 */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
