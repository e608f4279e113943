/** "chain-reaction.json" is "Chain reaction". */
export function titleOf(file: string): string {
  const words = file.replace(/\.\w+$/, "").replaceAll(/[-_]+/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A file's leading comment, up to any indented command in it. */
export function blurbOf(text: string): string {
  const [comment = ""] = /^(\/\/ \S.*\r?\n)+/.exec(text.trimStart()) ?? [];
  return comment.replaceAll(/(^|\r?\n)(\/\/ |$)/g, " ").trim();
}
