// A game's table. Without `onMove` it can be read but not played.

import * as plain from "@/games/board.js";
import BOARDS from "@/games/every-board.js";
import { Bar } from "@/tables/bar.js";
import { useClicks } from "@/tables/clicks.js";
import { TableContext } from "@/tables/context.js";
import { useCues } from "@/tables/cues.js";
import { Banner } from "@/tables/effects.js";
import { useFit } from "@/tables/fit.js";
import { useKeys } from "@/tables/keys.js";
import { html, useLayoutEffect } from "@/ui.js";

/** @import { Names, Told, View } from "@/tables/types.js" */

/** A board whose game has no tree of choices is a whole table, with its own controls.
 * @param {Parameters<typeof ChoiceTable>[0]} props */
export function Table(props) {
  const { Table: Whole = ChoiceTable } = /** @type {any} */ (BOARDS[props.game] ?? {});
  return html`<${Whole} ...${props} />`;
}

/**
 * @param {object} props
 * @param {string} props.game
 * @param {View} props.view
 * @param {unknown} props.catalogue
 * @param {Names} props.names
 * @param {number | null} props.me
 * @param {Told[]} props.events All so far, oldest first.
 * @param {import("@/tables/clicks.js").OnMove} [props.onMove] Gives false, or fails, if it is refused.
 * @param {boolean} [props.hints]
 * @param {string} [props.suggested] A move whose cards and buttons to point out.
 * @param {boolean} [props.replayed] The arrows then step through the match, and not the cards.
 */
function ChoiceTable(props) {
  const { game, view, catalogue, names, me, events, onMove, hints, suggested, replayed } = props;
  const clicks = useClicks(view.prompt, onMove);
  const scene = useCues(events);
  const frame = useFit(view.phase);
  const onKeyDown = useKeys(clicks);
  // Captured, since a button that has handled its click may have left the page.
  useLayoutEffect(() => {
    const closePopover = (/** @type {Event} */ { target }) => {
      if (clicks.open && !(target instanceof Element && target.closest(".t-piece"))) {
        clicks.show(null);
      }
    };
    addEventListener("click", closePopover, true);
    return () => removeEventListener("click", closePopover, true);
  });
  return html`<${TableContext.Provider} value=${{ clicks, scene, suggested }}>
    <div ref=${frame} class="t-frame"><div
      class="t-table t-${game}"
      tabindex="-1"
      data-prompt=${clicks.due?.number}
      data-choosing=${clicks.path.length > 0 || Boolean(clicks.due?.response?.use)}
      onKeyDown=${replayed ? undefined : onKeyDown}
    >
      <div class="t-board">
        <${(BOARDS[game] ?? plain).Board} view=${view} catalogue=${catalogue} names=${names} me=${me} />
        <${Banner} />
      </div>
      ${onMove && html`<${Bar} game=${game} view=${view} names=${names} me=${me} hints=${hints} />`}
    </div></div>
  <//>`;
}
