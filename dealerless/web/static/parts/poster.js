// A game's picture and its line of description.

import POSTERS from "@/games/every-poster.js";
import * as plain from "@/games/poster.js";

/** @param {string} game */
export const posterOf = (game) => POSTERS[game] ?? plain;
