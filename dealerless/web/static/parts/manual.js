// A game's rules.

import { Drawer } from "@/parts/dialog.js";
import { html } from "@/ui.js";

/** A dialog's own heading is an h2, so the manual's go one level down. */
const TAGS = /** @type {Record<string, string>} */ ({ h2: "h3", h3: "h4", h4: "h5" });

/** @param {ManualNode} node @returns {any} */
function draw(node) {
  if (typeof node === "string") return node;
  const [tag, children] = [String(node[0]), node.slice(1)];
  return tag === "h1" ? null : html`<${TAGS[tag] ?? tag}>${children.map(draw)}<//>`;
}

/** @param {{title: string, manual: ManualNode[]}} props */
export function Rules({ title, manual }) {
  return html`<${Drawer} icon="book" label="Rules" title="Rules of ${title}" kind="wide manual">
    <${Prose} manual=${manual} />
  <//>`;
}

/** @param {{manual: ManualNode[]}} props */
const Prose = ({ manual }) => manual.map(draw);
