// Writing a card, or changing one, with the card as it will look beside the form.

import { LargeCard } from "@/games/free/card.js";
import { useFree } from "@/games/free/context.js";
import { Dialog } from "@/parts/dialog.js";
import { Field, Form } from "@/parts/forms.js";
import { forgetKept, useKept } from "@/parts/kept.js";
import { html } from "@/ui.js";

/** @import { Card } from "@/games/free/types.js" */

const NO_BAR = { pattern: "[^\\|]*", title: "Any text without a |", maxlength: 100 };

/** A draft is kept until it is proposed, so closing the editor to make a move loses nothing.
 * @param {{card?: Card}} props */
export function Editor({ card }) {
  const { act, close, names, me, seats } = useFree();
  const kept = `free card ${card?.id} ${card?.name}.`;
  const blank = { name: "", type: "Thing", text: "", author: names[me] };
  const [face, keep] = useKept(kept, card ? { type: "", text: "", ...card } : blank);
  /** @param {{target: HTMLInputElement}} event */
  const onInput = ({ target }) => keep({ ...face, [target.name]: target.value });

  async function send() {
    const fields = [face.name, face.type, face.text].join(" | ");
    if (!(await act(card ? `change #${card.id} | ${fields}` : `create ${fields}`))) return;
    forgetKept(kept);
    close();
  }
  const verb = seats.length > 1 ? "Propose it" : card ? "Change it" : "Add it";
  return html`<${Dialog} title=${card ? "Change a card" : "Write a card"} onClose=${close}>
    <div class="f-editor">
      <${Form} send=${send}>
        <${Field} label="Name" name="name" value=${face.name} onInput=${onInput} required autofocus
          ...${NO_BAR} />
        <${Field} label="Type" name="type" value=${face.type} onInput=${onInput} ...${NO_BAR}
          list="f-types" help="A Thing stays in play. An Action is used once." />
        <datalist id="f-types"><option value="Thing" /><option value="Action" /></datalist>
        <label class="field">
          Text
          <textarea name="text" rows="4" maxlength="1000" value=${face.text} onInput=${onInput} />
        </label>
        <button class="button primary">${verb}</button>
      <//>
      <${LargeCard} face=${{ ...face, name: face.name || "Name" }} />
    </div>
  <//>`;
}
