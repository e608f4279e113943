/** Saves a file through the browser. */
export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads the address only after its user has agreed.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
