// Table talk.

import { ask } from "../api.js";
import { Scroll } from "../parts/account.js";
import { Form } from "../parts/forms.js";
import { html } from "../ui.js";

/** @param {{lines: State["chat"]}} props */
export function Chat({ lines }) {
  /** @param {Record<string, string>} fields @param {HTMLFormElement} form */
  const say = async ({ text }, form) => {
    await ask("order", { text: `say ${text}` });
    form.reset();
  };
  return html`<section class="chat">
    <h2 class="overline">Chat</h2>
    <${Scroll} label="Chat" newest=${lines.at(-1)}>
      ${lines.map(({ name, text }) => html`<p><b><bdi>${name}</bdi></b> <bdi>${text}</bdi></p>`)}
    <//>
    <${Form} send=${say} kind="line-form">
      <input name="text" aria-label="Say something" placeholder="Say something" autocomplete="off"
        required />
      <button type="submit" class="button">Send</button>
    <//>
  </section>`;
}
