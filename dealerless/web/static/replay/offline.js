// Starts the viewer in an offline page, from the replay that the page holds.

import { ErrorBoundary } from "@/parts/boundary.js";
import { Viewer } from "@/replay/viewer.js";
import { html, render } from "@/ui.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const packed = Uint8Array.from(atob(root.dataset.parcel ?? ""), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const { film: replay, ...start } = (await new Response(unpacked).json()).viewer;

render(html`<${ErrorBoundary}><${Viewer} replay=${replay} ...${start} /><//>`, root);
