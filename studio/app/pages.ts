import type { FunctionComponent } from "preact";
import { lazy } from "../ui/lazy.tsx";

interface Page {
  /** Gets what follows the page's name in the address. */
  view: FunctionComponent<{ argument: string }>;
  /** Its link in the top bar, if it has one. */
  label?: string;
}

const openPage = lazy(async () => (await import("../scene-page/open-page.tsx")).OpenPage);

/** By the first part of the address. */
export const PAGES: Record<string, Page> = {
  gallery: {
    label: "Gallery",
    view: lazy(async () => (await import("../gallery/gallery.tsx")).Gallery),
  },
  example: { view: openPage },
  opened: { view: openPage },

  // Labs.

  // Characters.

  // The file that `aplomb studio` was given.

  // A scene in a link.
};
