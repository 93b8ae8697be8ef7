// The buttons of one point in a prompt's tree. One that is unavailable stays, and says why.

import { buttonsOf, isLive, stepToward } from "@/tables/clicks.js";
import { useTable } from "@/tables/context.js";
import { html } from "@/ui.js";

/** @import { Click } from "@/tables/clicks.js" */
/** @import { Node } from "@/tables/types.js" */

/** @param {{node: Node | undefined, after?: Click[]}} props */
export function Choices({ node, after = [] }) {
  const { clicks, suggested } = useTable();
  const response = clicks.due?.response;
  const buttons = buttonsOf(node);
  const refused = buttons.filter((each) => !isLive(each.node));
  // The second half of a double click would answer the next question, unread.
  const press = (/** @type {string} */ step, /** @type {MouseEvent} */ event) =>
    event.detail !== 2 && clicks.advance(...after, { step });
  return html`
    ${buttons
      .filter((each) => isLive(each.node))
      .map(({ step, label, node: { weight } }) => {
        const key = step === response?.pass ? "P" : step === response?.use ? "R" : undefined;
        return html`<button
          key=${step}
          type="button"
          class="t-choice t-${weight ?? "main"}"
          data-step=${step}
          aria-keyshortcuts=${key}
          onClick=${(/** @type {MouseEvent} */ event) => press(step, event)}
        >${step === stepToward(node, suggested) && "★ "}${label}${key && html`<kbd aria-hidden="true">${key}</kbd>`}</button>`;
      })}
    ${refused.map(
      ({ step, label, node: { why } }, index) =>
        html`<p key=${step} class="t-refusal"><s>${label}</s> ${
          why !== refused[index + 1]?.node.why && why
        }</p>`,
    )}
  `;
}
