// The strip under a player's hand: the question, the buttons that belong to no card, and hints.

import { Choices } from "@/tables/choice.js";
import { useTable } from "@/tables/context.js";
import { allOf } from "@/tables/keys.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "@/ui.js";

/** @import { Names, Prompt, View } from "@/tables/types.js" */

const HINTS_GIVEN = "dealerless hints";
const EVERY_TOPIC = "*";

/** @param {{game: string, view: View, names: Names, me: number | null, hints?: boolean}} props */
export function Bar({ game, view, names, me, hints }) {
  const { clicks } = useTable();
  const { due, node, path } = clicks;
  const bar = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (due && bar.current) takeFocus(bar.current, due, path.length > 0);
  }, [due?.number, path.length]);

  const mood = !due ? "idle" : due.response?.use ? "urgent" : due.response ? "window" : "due";
  const question = due ? (node?.ask ?? "Choose one more.") : waiting(view, names, me);
  return html`<section ref=${bar} class="t-bar" data-mood=${mood} aria-label="Your move">
    <div class="t-words">
      <p class="t-question" role="status" tabindex="-1">
        ${mood === "urgent" && html`<b class="t-alarm">You can respond!</b> `}${question}
      </p>
      ${hints && due?.hint && html`<${Hint} key=${due.hint.topic} game=${game} ...${due.hint} />`}
      <p class="t-keys">Arrow keys move between cards, Enter chooses, Escape goes back.</p>
    </div>
    <div class="t-buttons">
      <${Choices} key=${due?.number} node=${node} />
      ${
        path.length > 0 &&
        html`<button type="button" class="t-choice t-plain" onClick=${() => clicks.backTo(0)}>
          Cancel
        </button>`
      }
    </div>
  </section>`;
}

/**
 * Says nothing of what the others are deciding, so a response window looks like any other wait.
 * @param {View} view
 * @param {Names} names
 * @param {number | null} me
 */
function waiting(view, names, me) {
  const others = Object.keys(names).filter((seat) => Number(seat) !== me);
  if (view.over) return "The match is over.";
  if (others.length === 1) return `Waiting for ${names[others[0]]}…`;
  if (view.turn && view.turn !== me) return `It is ${names[view.turn]}'s turn…`;
  return others.length ? "Waiting for the others…" : "Dealing…";
}

/**
 * With a response in hand no button has the focus, so a key pressed from habit cannot waste it.
 * @param {HTMLElement} bar
 * @param {Prompt} due
 * @param {boolean} begun
 */
function takeFocus(bar, due, begun) {
  const table = /** @type {HTMLElement} */ (bar.closest(".t-table"));
  const focused = document.activeElement;
  if (focused !== document.body && !table.contains(focused)) return;
  const onlyPass = due.response && !due.response.use;
  const [target] = begun
    ? allOf(table, "[data-step]")
    : allOf(bar, onlyPass ? "[data-step]" : ".t-question");
  target?.focus({ preventScroll: true });
  // On a small screen, the cards to choose from may be out of sight.
  const [held] = allOf(table, '.t-hand [data-step^="hand:"]').slice(-1);
  table.style.setProperty("--bar", `${bar.offsetHeight}px`);
  (begun ? target : held)?.scrollIntoView({ block: "nearest" });
}

/**
 * Shown until the player has moved on from its topic once.
 * @param {{game: string, topic: string, text: string}} props
 */
function Hint({ game, topic, text }) {
  const key = (/** @type {string} */ about) => `${HINTS_GIVEN} ${game} ${about}`;
  const isGiven = () => [topic, EVERY_TOPIC].some((each) => sessionStorage.getItem(key(each)));
  const [given, setGiven] = useState(isGiven);
  useEffect(() => () => sessionStorage.setItem(key(topic), "given"), []);
  const silence = () => {
    sessionStorage.setItem(key(EVERY_TOPIC), "given");
    setGiven(true);
  };
  return (
    !given &&
    html`<p class="t-hint">
      <b>Hint</b> ${text} <button type="button" onClick=${silence}>No more hints</button>
    </p>`
  );
}
