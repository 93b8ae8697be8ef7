// Labelled fields, and forms that show why the program refused them.

import { useKept } from "@/parts/kept.js";
import { html, useId, useState } from "@/ui.js";

/** Submits its named fields to `send`, along with the button that was pressed.
 * @param {{send: (fields: Record<string, string>) => Promise<unknown>,
 *   kind?: string, children: any}} props */
export function Form({ send, kind = "", children }) {
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const submit = async (event) => {
    event.preventDefault();
    if (busy) return;
    const fields = Object.fromEntries(new FormData(event.currentTarget, event.submitter));
    setBusy(true);
    setProblem("");
    await send(/** @type {any} */ (fields)).catch(({ message }) => setProblem(message));
    setBusy(false);
  };
  return html`<form class=${kind} onSubmit=${submit}>
    ${children}<${Problem} text=${problem} />
  </form>`;
}

/** @param {{kind?: string, [rest: string]: any}} props */
export const Button = ({ kind = "", ...rest }) =>
  html`<button type="button" class="button ${kind}" ...${rest} />`;

/** @param {{text?: string}} props */
export const Problem = ({ text }) => text && html`<p class="problem" role="alert">${text}</p>`;

/** A text box, or a list if it is given `choices`.
 * @param {{label: string, help?: string, choices?: [Value, string][], [rest: string]: any}} props */
export function Field({ label, help, choices, ...rest }) {
  const id = useId();
  const props = { id, "aria-describedby": help && `${id}-help`, ...rest };
  const options = choices?.map(([value, text]) => html`<option value=${value}>${text}</option>`);
  return html`<div class="field">
    <label for=${id}>${label}</label>
    ${
      options
        ? html`<select ...${props}>${options}</select>`
        : html`<input autocomplete="off" spellcheck=${false} ...${props} />`
    }
    ${help && html`<small id="${id}-help">${help}</small>`}
  </div>`;
}

/** @param {{label: string, help?: string, [rest: string]: any}} props */
export function Check({ label, help, ...rest }) {
  return html`<label class="check">
    <input type="checkbox" ...${rest} /><span>${label}</span>${help && html`<small>${help}</small>`}
  </label>`;
}

/** A `Field` or a `Check` whose value is kept under `form` and its name. The program can fail a
 * request long after its form has left the screen, and the next try needs all that was typed.
 * @param {{form: string, name: string, initial?: Value, [rest: string]: any}} props */
export function Kept({ form, initial = "", ...rest }) {
  const [value, keep] = useKept(`${form} ${rest.name}`, initial);
  const isCheck = typeof initial === "boolean";
  const held = isCheck ? "checked" : "value";
  return html`<${isCheck ? Check : Field} ...${{ ...rest, [held]: value }}
    onInput=${(/** @type {any} */ event) => keep(event.target[held])} />`;
}

/** Fields that are seldom needed. They stay open, so that no kept value is hidden by surprise.
 * @param {{form: string, children: any}} props */
export function MoreFields({ form, children }) {
  const [open, setOpen] = useKept(`${form} more`, false);
  return html`<details open=${open}
    onToggle=${(/** @type {any} */ event) => setOpen(event.target.open)}>
    <summary>More about the table</summary>
    <div class="fields">${children}</div>
  </details>`;
}

/** A button that picks a file.
 * @param {{label: string, accept: string, onChoose: (file: File) => void}} props */
export function FilePicker({ label, accept, onChoose }) {
  /** @param {{target: HTMLInputElement}} event */
  const choose = ({ target }) => {
    const file = target.files?.[0];
    target.value = ""; // or choosing the same file again, after editing it, would be no change
    if (file) onChoose(file);
  };
  return html`<label class="button picker">
    ${label}<input type="file" class="unseen" accept=${accept} onChange=${choose} />
  </label>`;
}

/** Buttons of which one is chosen.
 * @param {{label: string, choices: string[], chosen: string, onChoose: (c: string) => void}} props */
export function Switch({ label, choices, chosen, onChoose }) {
  return html`<div class="switch" role="group" aria-label=${label}>
    ${choices.map(
      (choice) => html`<button type="button" aria-pressed=${choice === chosen}
        onClick=${() => onChoose(choice)}>${choice}</button>`,
    )}
  </div>`;
}
