/** UTF-16 with no byte-order mark is valid UTF-8, with a zero beside each letter. */
export const isMisread = (text: string): boolean => text.slice(0, 8).includes("\0");
