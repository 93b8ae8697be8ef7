// Which of a match's events are still on show, and which are new enough to be animated.

import { useRef } from "@/ui.js";

/** @import { Cue, Told } from "@/tables/types.js" */
/** @typedef {Cue & {index: number, fresh: boolean}} ShownCue */
/** @typedef {ReturnType<typeof useCues>} Scene */

const MEMORY = 60;

/** @param {Told[]} events */
export function useCues(events) {
  const seen = useRef({ length: events.length, settled: events.length }).current;
  // Loading the page or seeking in a replay animates nothing.
  if (events.length < seen.length || events.length > seen.length + MEMORY) {
    seen.settled = events.length;
  }
  seen.length = events.length;

  const from = Math.max(events.length - MEMORY, 0);
  /** @type {ShownCue[]} */
  const recent = events.slice(from).flatMap(({ cue }, offset) => {
    const index = from + offset;
    return cue ? [{ ...cue, index, fresh: index >= seen.settled }] : [];
  });
  const opening = recent.findLastIndex((cue) => cue.scene);
  return {
    cues: recent.slice(Math.max(opening, 0)),
    banner: recent.findLast((cue) => cue.banner && cue.fresh),
    lootOf: (/** @type {number} */ seat) =>
      events.flatMap(({ cue }) => (cue?.loot?.[0] === seat ? cue.loot[1] : [])),
    number: events.findLastIndex(({ cue }) => cue?.scene),
  };
}
