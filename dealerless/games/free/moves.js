// The move that a drop or a choice on a card stands for. The program alone says if it is allowed.

/** @import { Action, Card, Place, View } from "@/games/free/types.js" */

/** Every place that holds cards, with them. @param {View} view @returns {[Place, Card[]][]} */
export const placesOf = (view) => [
  ["discard", view.discard],
  ["aside", view.aside],
  ["centre", view.centre],
  ...view.seats.flatMap(
    ({ hand, area }, at) =>
      /** @type {[Place, Card[]][]} */ ([
        [`hand:${at + 1}`, hand],
        [`area:${at + 1}`, area],
      ]),
  ),
];

/** @param {View} view @param {number} id */
export function locate(view, id) {
  for (const [place, cards] of placesOf(view)) {
    const card = cards.find((each) => each.id === id);
    if (card) return { card, place };
  }
  return null;
}

/** @param {Place} place */
export const isOnTable = (place) => place === "centre" || place.startsWith("area:");

/** @param {number} count @param {number} me @returns {Action} */
export const draw = (count, me) => ({ line: `draw ${count}`, fromPile: count, to: `hand:${me}` });

/** @param {number} count @returns {Action} */
export const turnUp = (count) => ({ line: `turn ${count}`, fromPile: count, to: "centre" });

/** @param {Card} card @param {"top" | "bottom"} end @returns {Action} */
export const putBack = ({ id }, end) => ({ line: `put #${id} on ${end}`, id, to: "pile" });

/** @param {Card} card @returns {Action} */
export const tap = ({ id, tapped }) => ({ line: `tap #${id}`, id, change: { tapped: !tapped } });

/** @param {Card} card @returns {Action} */
export const flip = ({ id, face_down }) => ({
  line: `flip #${id}`,
  id,
  change: { face_down: !face_down },
});

/** `holder` is a seat's number, or a card as "#17".
 * @param {string | number} holder @param {string} name @param {number} by @returns {Action} */
export const count = (holder, name, by) => ({
  line: `count ${holder} ${name} ${by < 0 ? "" : "+"}${by}`,
  count: [`${holder}`, name, by],
});

/**
 * The action that takes a card to a place, if there is one. With no card, it is the pile's top.
 * @param {Card | undefined} card @param {Place} from @param {Place} to @param {number} me
 * @returns {Action | null}
 */
export function moveTo(card, from, to, me, down = false) {
  const mine = `hand:${me}`;
  if (!card) return to === mine ? draw(1, me) : to === "centre" ? turnUp(1) : null;
  if (from === to || (from.startsWith("hand:") && from !== mine)) return null;
  const [{ id }, [kind, seat]] = [card, to.split(":")];
  const moved = (/** @type {string} */ line, face_down = false) => ({
    line,
    id,
    to,
    change: { face_down },
  });
  if (to === "pile") return putBack(card, "top");
  if (to === mine) return moved(`take #${id}`);
  if (kind === "hand") return moved(`give #${id} to ${seat}`);
  if (!isOnTable(to)) return moved(`${to} #${id}`);
  const isDown = isOnTable(from) ? card.face_down : down;
  return moved(`play #${id}${isDown ? " down" : ""} to ${seat ?? to}`, isDown);
}
