// Modal dialogs. The browser's own element keeps the focus inside, and closes on Escape.

import { Icon } from "@/parts/icon.js";
import { html, useId, useLayoutEffect, useRef, useState } from "@/ui.js";

/** Open for as long as it is rendered.
 * @param {{title: string, onClose: () => void, kind?: string, children: any}} props */
export function Dialog({ title, onClose, kind = "", children }) {
  const box = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const id = useId();
  useLayoutEffect(() => {
    const opener = /** @type {HTMLElement | null} */ (document.activeElement);
    box.current?.showModal();
    return () => queueMicrotask(() => opener?.focus());
  }, []);
  return html`<dialog ref=${box} class="dialog ${kind}" aria-labelledby=${id} onClose=${onClose}>
    <div class="dialog-head">
      <h2 id=${id}>${title}</h2>
      <button type="button" class="button quiet" aria-label="Close" onClick=${onClose}>
        <${Icon} name="close" />
      </button>
    </div>
    <div class="dialog-body" tabindex="0">${children}</div>
  </dialog>`;
}

/** A button in the top bar. Where room is short, its icon stands for its label.
 * @param {{icon: any, label: string, tone?: string, [other: string]: any}} props */
export function BarButton({ icon, label, tone = "", ...rest }) {
  return html`<button type="button" class="button quiet ${tone}" title=${label} ...${rest}>
    <${Icon} name=${icon} /><span class="label">${label}</span>
  </button>`;
}

/** A button in the top bar, and the dialog that it opens.
 * @param {{icon: any, label: string, title?: string, tone?: string, kind?: string,
 *   children: any}} props */
export function Drawer({ icon, label, title = label, tone, kind, children }) {
  const [open, setOpen] = useState(false);
  return html`
    <${BarButton} icon=${icon} label=${label} tone=${tone} aria-haspopup="dialog"
      onClick=${() => setOpen(true)} />
    ${
      open &&
      html`<${Dialog} title=${title} kind=${kind} onClose=${() => setOpen(false)}>${children}<//>`
    }`;
}

/** Asks before something that cannot be taken back.
 * @param {{verb: string, onConfirm: () => void, onClose: () => void, children: any}} props */
export function Confirm({ verb, onConfirm, onClose, children }) {
  const confirm = () => {
    onClose();
    onConfirm();
  };
  return html`<${Dialog} title="${verb}?" onClose=${onClose}>
    <p>${children}</p>
    <div class="row">
      <button type="button" class="button bad" onClick=${confirm}>${verb}</button>
      <button type="button" class="button" autofocus onClick=${onClose}>Not now</button>
    </div>
  <//>`;
}

/** A button in the top bar that asks before it acts.
 * @param {{icon: string, label: string, verb: string, act: () => void, children: any}} props */
export function GuardedBarButton({ icon, label, verb, act, children }) {
  const [open, setOpen] = useState(false);
  return html`
    <${BarButton} icon=${icon} label=${label} aria-haspopup="dialog"
      onClick=${() => setOpen(true)} />
    ${
      open &&
      html`<${Confirm} verb=${verb} onConfirm=${act} onClose=${() => setOpen(false)}>
        ${children}
      <//>`
    }`;
}
