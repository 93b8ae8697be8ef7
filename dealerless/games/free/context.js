// What every part of the free table may ask about, and do.

import { useContext } from "@/vendor/hooks.js";
import { createContext } from "@/vendor/preact.js";

/** @import { Shared } from "@/games/free/types.js" */

export const FreeContext = createContext(/** @type {Shared | null} */ (null));

export const useFree = () => /** @type {Shared} */ (useContext(FreeContext));
