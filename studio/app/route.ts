import { signal } from "@preact/signals";

/** The address "#/example/car" has the page "example" and the argument "car". */
function read(): { page: string; argument: string } {
  const [page, ...rest] = location.hash.replace(/^#\/?/, "").split("/");
  return { page, argument: rest.join("/") };
}

export const route = signal(read());
addEventListener("hashchange", () => (route.value = read()));

export function navigate(page: string): void {
  location.hash = `/${page}`;
  // The event comes later, and the old page must not see what was set for the new one.
  route.value = read();
}
