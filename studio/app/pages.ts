import type { FunctionComponent } from "preact";
import { lazy } from "../ui/lazy.tsx";

interface Page {
  /** Gets what follows the page's name in the address. */
  view: FunctionComponent<{ argument: string }>;
  /** Its link in the top bar, if it has one. */
  label?: string;
}

const openPage = lazy(async () => (await import("../scene-page/open-page.tsx")).OpenPage);

/** `aplomb studio` marks the page when it has a file to give. */
const isServed = "served" in document.documentElement.dataset;

/** The page of an empty address. */
export const HOME = isServed ? "file" : "gallery";

/** By the first part of the address. */
export const PAGES: Record<string, Page> = {
  gallery: {
    label: "Gallery",
    view: lazy(async () => (await import("../gallery/gallery.tsx")).Gallery),
  },
  example: { view: openPage },
  opened: { view: openPage },

  // Labs.
  squash: {
    label: "Squash",
    view: lazy(async () => (await import("../labs/squash/page.tsx")).SquashPage),
  },
  topple: {
    label: "Topple",
    view: lazy(async () => (await import("../labs/topple/page.tsx")).TopplePage),
  },
  bounce: {
    label: "Bounce",
    view: lazy(async () => (await import("../labs/bounce/page.tsx")).BouncePage),
  },

  // Characters.
  character: {
    label: "Character",
    view: lazy(async () => (await import("../character/character-page.tsx")).CharacterPage),
  },

  // The file that `aplomb studio` was given.
  file: {
    label: isServed ? "Your file" : undefined,
    view: lazy(async () => (await import("../served-file/page.tsx")).ServedFilePage),
  },

  // A scene in a link.
  link: { view: openPage },
};
