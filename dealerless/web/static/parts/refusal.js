// Why the program did not do what it was asked.

import { Icon } from "@/parts/icon.js";
import { html, useEffect, useState } from "@/ui.js";

const TOAST_MILLISECONDS = 10_000;

/** The program's last refusal, for a while. */
export function Refusal() {
  const [shown, setShown] = useState(/** @type {{detail: string} | null} */ (null));
  useEffect(() => {
    const show = /** @type {any} */ (setShown);
    addEventListener("refusal", show);
    return () => removeEventListener("refusal", show);
  }, []);
  useEffect(() => {
    const timer = shown ? setTimeout(() => setShown(null), TOAST_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  if (!shown) return null;
  return html`<p class="toast problem">
    ${shown.detail}
    <button type="button" class="button quiet" aria-label="Dismiss" onClick=${() => setShown(null)}>
      <${Icon} name="close" />
    </button>
  </p>`;
}
