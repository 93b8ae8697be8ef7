import { App } from "@/app.js";
import { ErrorBoundary } from "@/parts/boundary.js";
import { html, render } from "@/ui.js";

const page = html`<${ErrorBoundary}><${App} /><//>`;
render(page, /** @type {HTMLElement} */ (document.getElementById("app")));
