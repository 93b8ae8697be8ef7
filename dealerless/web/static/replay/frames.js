// Rebuilds the view of each moment from a replay's frames, which hold only what changed.

/** A copy of `whole` with one part replaced. All the rest is shared.
 * @param {any} whole @param {any[]} change @returns {any} */
function changed(whole, [key, ...rest]) {
  if (rest.length === 0) return key;
  const copy = Array.isArray(whole) ? [...whole] : { ...whole };
  // A key may be a card's name from someone else's card set, and so may be "__proto__".
  const part = { value: changed(whole[key], rest), enumerable: true, writable: true };
  return Object.defineProperty(copy, key, part);
}

/** @param {Frames} frames */
export function viewsOf(frames) {
  /** @type {any} */
  let view = null;
  return frames.changes.map((changes) => {
    view = changes.reduce(changed, view);
    return view;
  });
}

/** @param {number[]} marks @param {number} moment */
export const markAfter = (marks, moment) => marks.find((mark) => mark > moment);

/** @param {number[]} marks @param {number} moment */
export const markBefore = (marks, moment) => marks.findLast((mark) => mark < moment);
