// Walks a prompt's tree of clicks, from the first card chosen to a whole move.

import { readKept, writeKept } from "@/parts/kept.js";
import { useLayoutEffect, useMemo, useState } from "@/ui.js";

/** @import { Node, Prompt } from "@/tables/types.js" */
/** @typedef {{step: string, piece?: string}} Click `piece` tells two copies of a card apart. */
/** @typedef {ReturnType<typeof useClicks>} Clicks */
/** @typedef {(move: string, number: number) => unknown} OnMove */

const SAY = "say:";

/** @param {Node | undefined} node */
export function isLive(node) {
  return node !== undefined && node.why === undefined;
}

/** @param {Node | undefined} node */
export function buttonsOf(node) {
  return Object.entries(node?.next ?? {})
    .filter(([step]) => step.startsWith(SAY))
    .map(([step, child]) => ({ step, label: step.slice(SAY.length), node: child }));
}

/**
 * The step that a double click on a card makes, if the card has just one obvious use.
 * @param {Node | undefined} node
 */
export function shortcutOf(node) {
  const uses = buttonsOf(node).filter((each) => isLive(each.node) && !each.node.weight);
  return uses.length === 1 ? uses[0].step : undefined;
}

/**
 * The first step of the shortest way to a move.
 * @param {Node | undefined} node
 * @param {string | undefined} move
 */
export function stepToward(node, move) {
  let ways = Object.entries(node?.next ?? {});
  while (move && ways.length) {
    const found = ways.find(([, end]) => end.move === move);
    if (found) return found[0];
    ways = ways.flatMap(([step, end]) =>
      Object.values(end.next ?? {}).map((child) => /** @type {[string, Node]} */ ([step, child])),
    );
  }
}

/** @param {Prompt | null | undefined} prompt */
function start(prompt) {
  return {
    number: prompt?.number,
    path: /** @type {Click[]} */ ([]),
    open: /** @type {string | null} */ (null),
    sent: false,
  };
}

/** @param {string} step */
const piecesFor = (step) =>
  [...document.querySelectorAll(`[data-spot="${CSS.escape(step)}"]`)].map((face) => face.id);

/**
 * Keeps a half-chosen move. A piece's id changes with a reload, so its place is kept instead.
 * @param {Prompt | null} prompt @param {Click[]} path @param {(path: Click[]) => void} restore
 */
function usePathAfterReload(prompt, path, restore) {
  const asked = useMemo(() => `${prompt?.number} ${JSON.stringify(prompt).length}`, [prompt]);
  useLayoutEffect(() => {
    /** @type {{asked: string, steps: [step: string, copy: number][]} | null} */
    const kept = readKept("clicks");
    if (kept?.asked !== asked) return;
    restore(kept.steps.map(([step, copy]) => ({ step, piece: piecesFor(step)[copy] })));
  }, []);
  useLayoutEffect(() => {
    const steps = path.map(({ step, piece = "" }) => [step, piecesFor(step).indexOf(piece)]);
    if (prompt) writeKept("clicks", { asked, steps });
  }, [asked, path]);
}

/**
 * @param {Prompt | null} prompt
 * @param {OnMove | undefined} onMove
 */
export function useClicks(prompt, onMove) {
  const [kept, keep] = useState(start(prompt));
  const state = kept.number === prompt?.number ? kept : start(prompt);
  const asked = onMove ? prompt : null;
  const due = state.sent ? null : asked;

  /** @param {Click[]} path */
  const follow = (path) => path.reduce((node, { step }) => node?.next?.[step], due?.tree);
  const node = follow(state.path);
  usePathAfterReload(asked, state.path, (path) => follow(path) && keep({ ...state, path }));

  /** @param {Click[]} clicks */
  async function advance(...clicks) {
    const path = [...state.path, ...clicks];
    const move = follow(path)?.move;
    if (!due || move === undefined) return keep({ ...state, path, open: null });
    keep({ ...start(due), sent: true });
    const sending = Promise.resolve(onMove?.(move, due.number));
    if ((await sending.catch(() => false)) === false) {
      keep((now) => (now.number === due.number ? start(due) : now));
    }
  }

  /** @param {number} length */
  const backTo = (length) => keep({ ...state, path: state.path.slice(0, length), open: null });

  /** @param {string | null} piece */
  const show = (piece) => keep({ ...state, open: piece });

  /**
   * A card that is wanted is taken at once. Any other opens, with its text and its buttons.
   * @param {string} step
   * @param {string} piece
   * @param {boolean} twice Whether this completes a double click.
   */
  function touch(step, piece, twice) {
    const chosenAt = state.path.findIndex((click) => click.piece === piece);
    const next = node?.next?.[step];
    const shortcut = twice && state.open === piece && shortcutOf(next);
    if (chosenAt >= 0) backTo(chosenAt);
    else if (shortcut) advance({ step, piece }, { step: shortcut });
    else if (isLive(next) && !buttonsOf(next).length) advance({ step, piece });
    else show(state.open === piece && !twice ? null : piece);
  }

  return { due, node, path: state.path, open: state.open, advance, backTo, show, touch };
}
