// A game's table. Without `onMove` it can be read but not played.

import { html, useLayoutEffect } from "../ui.js";
import { Banner } from "./acting.js";
import { Bar } from "./bar.js";
import { Dungeon } from "./cardhack1.js";
import { Journey } from "./cardhack2.js";
import { Field } from "./cardrpg.js";
import { useClicks } from "./clicks.js";
import { TableContext } from "./context.js";
import { useFit } from "./fit.js";
import { Arena } from "./fps.js";
import { useKeys } from "./keys.js";
import { useScene } from "./scene.js";

/** @import { Names, Told, View } from "./types.js" */

/** @type {Record<string, Function>} */
const BOARDS = { fps: Arena, cardrpg: Field, cardhack1: Dungeon, cardhack2: Journey };

/**
 * @param {object} props
 * @param {string} props.game
 * @param {View} props.view
 * @param {unknown} props.catalogue
 * @param {Names} props.names
 * @param {number | null} props.me
 * @param {Told[]} props.events All so far, oldest first.
 * @param {import("./clicks.js").OnMove} [props.onMove] Gives false, or fails, if it is refused.
 * @param {boolean} [props.hints]
 * @param {string} [props.suggested] A move whose cards and buttons to point out.
 */
export function Table({ game, view, catalogue, names, me, events, onMove, hints, suggested }) {
  const clicks = useClicks(view.prompt, onMove);
  const scene = useScene(events);
  const frame = useFit(view.phase);
  const onKeyDown = useKeys(clicks);
  // Captured, since a button that has handled its click may have left the page.
  useLayoutEffect(() => {
    const closeLens = (/** @type {Event} */ { target }) => {
      if (clicks.open && !(target instanceof Element && target.closest(".t-piece"))) {
        clicks.show(null);
      }
    };
    addEventListener("click", closeLens, true);
    return () => removeEventListener("click", closeLens, true);
  });
  return html`<${TableContext.Provider} value=${{ clicks, scene, suggested }}>
    <div ref=${frame} class="t-frame"><div
      class="t-table t-${game}"
      tabindex="-1"
      data-prompt=${clicks.due?.number}
      data-choosing=${clicks.path.length > 0 || Boolean(clicks.due?.response?.use)}
      onKeyDown=${onKeyDown}
    >
      <div class="t-cloth">
        <${BOARDS[game]} view=${view} catalogue=${catalogue} names=${names} me=${me} />
        <${Banner} />
      </div>
      ${onMove && html`<${Bar} game=${game} view=${view} names=${names} me=${me} hints=${hints} />`}
    </div></div>
  <//>`;
}
