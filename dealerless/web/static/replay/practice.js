// The way from a moment of a replay into a practice match.

import { ask } from "@/api.js";
import { Form } from "@/parts/forms.js";
import { html } from "@/ui.js";

/** @param {{log: string, seat: number, name: string, moment: number}} props */
export function PlayOn({ log, seat, name, moment }) {
  const start = async () => {
    await ask("practice", { log, seat, moment });
    location.hash = "";
  };
  return html`<${Form} key="${seat} ${moment}" kind="viewpoint" send=${start}>
    <button class="button">Play on from here</button>
    <p class="dim">Practice as <bdi>${name}</bdi>. Nothing is saved.</p>
  <//>`;
}
