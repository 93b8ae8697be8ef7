// The room's chat, with its comings and goings.

import { ask } from "@/api.js";
import { Scroll } from "@/parts/account.js";
import { Form } from "@/parts/forms.js";
import { useKept } from "@/parts/kept.js";
import { html, useEffect, useState } from "@/ui.js";

const BUBBLE_MILLISECONDS = 6000;

/** The newest line, over the table for a while, where the chat itself is out of sight.
 * @param {{lines: State["chat"]}} props */
export function Bubble({ lines }) {
  const newest = lines.findLast((line) => line.name)?.number;
  const [read, setRead] = useState(newest);
  useEffect(() => {
    const timer = setTimeout(setRead, BUBBLE_MILLISECONDS, newest);
    return () => clearTimeout(timer);
  }, [newest]);
  const line = lines.find(({ number }) => number === newest);
  if (!line || newest === read) return null;
  return html`<p class="bubble narrow" aria-hidden="true">
    <b><bdi>${line.name}</bdi></b> <bdi>${line.text}</bdi>
  </p>`;
}

/** @param {{lines: State["chat"]}} props */
export function Chat({ lines }) {
  const [draft, setDraft] = useKept("chat");
  /** @param {Record<string, string>} fields */
  const say = async ({ text }) => {
    await ask("say", { text });
    setDraft("");
  };
  return html`<section class="chat">
    <h2 class="overline">Chat</h2>
    <${Scroll} label="Chat" newest=${lines.at(-1)?.number}>
      ${lines.map(({ number, name, text }) =>
        name
          ? html`<p key=${number}><b><bdi>${name}</bdi></b> <bdi>${text}</bdi></p>`
          : html`<p key=${number} class="news">${text}</p>`,
      )}
    <//>
    <${Form} send=${say} kind="line-form">
      <input name="text" aria-label="Say something" placeholder="Say something" autocomplete="off"
        required value=${draft}
        onInput=${(/** @type {any} */ event) => setDraft(event.target.value)} />
      <button type="submit" class="button">Send</button>
    <//>
  </section>`;
}
