// The order of the player's hand. It is this page's own affair, and nobody else is told.

import { playingCard } from "@/games/free/card.js";
import { useKept } from "@/parts/kept.js";

/** @import { Card } from "@/games/free/types.js" */

const COLLATOR = new Intl.Collator(undefined, { numeric: true });

/** @param {Card} face @param {string} by */
function sortKey(face, by) {
  if (!face.name) return "z";
  const playing = playingCard(face);
  if (!playing) return `b ${by === "type" ? face.type : ""} ${face.name}`;
  const { high, kind } = playing;
  return by === "suit" ? `a ${kind} ${high}` : `a ${high} ${kind}`;
}

/** A sorted hand stays sorted as cards come, until one is moved by hand. @param {Card[]} dealt */
export function useHandOrder(dealt) {
  const [{ by, ids }, keep] = useKept("free hand", { by: "", ids: /** @type {number[]} */ ([]) });
  const place = (/** @type {Card} */ { id }) => (ids.includes(id) ? ids.indexOf(id) : ids.length);
  const cards = dealt.toSorted((one, other) =>
    by ? COLLATOR.compare(sortKey(one, by), sortKey(other, by)) : place(one) - place(other),
  );
  return {
    cards,
    sort: (/** @type {string} */ wanted) => keep({ by: wanted, ids: [] }),
    /** @param {number} id @param {number} to */
    move(id, to) {
      const others = cards.map((card) => card.id).filter((each) => each !== id);
      keep({ by: "", ids: others.toSpliced(Math.max(to, 0), 0, id) });
    },
  };
}
