// The board of a game that has none of its own: the lines that the terminal shows.

import { html } from "@/ui.js";

/** @param {{view: {lines: string[]}}} props */
export const Board = ({ view }) => html`<pre class="t-lines">${view.lines.join("\n")}</pre>`;
