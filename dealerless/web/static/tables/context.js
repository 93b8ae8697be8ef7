// What every part of a table may ask about: the clicks made so far, and what has just happened.

import { useContext } from "@/vendor/hooks.js";
import { createContext } from "@/vendor/preact.js";

/** @typedef {{clicks: import("@/tables/clicks.js").Clicks, scene: import("@/tables/cues.js").Scene, suggested?: string}} Shared */

export const TableContext = createContext(/** @type {Shared | null} */ (null));

export function useTable() {
  return /** @type {Shared} */ (useContext(TableContext));
}
