// The viewer in an offline page, with no program behind it.

import { ErrorBoundary } from "../parts/boundary.js";
import { html, render } from "../ui.js";
import { Viewer } from "./viewer.js";

/** @param {HTMLElement} root @param {object} props */
export function show(root, props) {
  render(html`<${ErrorBoundary}><${Viewer} ...${props} /><//>`, root);
}
