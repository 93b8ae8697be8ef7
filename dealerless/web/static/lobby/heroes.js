// The player's heroes, and moving them or everything to another machine.

import { ask, attempt, upload, useAnswer } from "@/api.js";
import { Dialog } from "@/parts/dialog.js";
import { Check, Field, FilePicker, Form, Problem } from "@/parts/forms.js";
import { saveEncoded } from "@/parts/save.js";
import { capitalised, whenOf } from "@/parts/words.js";
import { linkTo } from "@/route.js";
import { html, useState } from "@/ui.js";

/** @param {{onRestore: () => void}} props */
export function Heroes({ onRestore }) {
  /** @type {Asked<{heroes: SavedHero[], faults: string[]}>} */
  const { answer, error, refresh } = useAnswer("heroes");
  const [dialog, setDialog] = useState(/** @type {any} */ (null));
  const [news, setNews] = useState("");
  /** @param {unknown} [said] */
  const onClose = (said) => {
    setDialog(null);
    setNews(typeof said === "string" ? said : "");
    refresh();
    onRestore();
  };
  /** @param {Function} kind @param {object} props */
  const open = (kind, props) => setDialog(html`<${kind} ...${props} onClose=${onClose} />`);
  const backUp = () =>
    attempt(async () => {
      const { file, faults } = await ask("backup");
      saveEncoded(`dealerless-backup-${new Date().toISOString().slice(0, 10)}.zip`, file);
      setNews(["The backup holds your keys: keep it private.", ...faults].join(" "));
    });
  return html`
    ${[error, ...(answer?.faults ?? [])].map((text) => html`<${Problem} text=${text} />`)}
    <ul class="list">
      ${answer?.heroes.map(
        (hero) => html`<li>
          <div>
            <span><b><bdi>${hero.name}</bdi></b> <span class="status">${hero.title}</span></span>
            ${hero.lines.map((line) => html`<small>${capitalised(line)}</small>`)}
          </div>
          <button type="button" class="button" aria-haspopup="dialog"
            aria-label="More about ${hero.name}" onClick=${() => open(Hero, { hero })}>More…</button>
        </li>`,
      )}
    </ul>
    <p class=${answer?.heroes.length ? "dim" : "empty"}>
      You pick or make a hero as you sit down to CardRPG or CardHack.
    </p>
    <div class="row">
      <${FilePicker} label="Import a hero…" accept=".zip"
        onChoose=${(/** @type {File} */ file) => open(Import, { file })} />
      <button type="button" class="button" onClick=${backUp}>Back up everything</button>
      <${FilePicker} label="Restore a backup…" accept=".zip"
        onChoose=${(/** @type {File} */ file) => open(Restore, { file })} />
    </div>
    <p role="status">${news}</p>
    ${dialog}`;
}

/** @typedef {(said?: string) => void} OnClose */

/** @param {{hero: SavedHero, onClose: OnClose}} props */
function Hero({ hero: { name, retired }, onClose }) {
  /** @type {Asked<HeroHistory>} */
  const { answer: history, error } = useAnswer("hero-history", { name });
  /** @type {Record<string, (newName: string) => Promise<string>>} */
  const deeds = {
    Rename: async (newName) => `${name} is now ${await ask("rename-hero", { name, newName })}.`,
    [retired ? "Bring back" : "Retire"]: async () => {
      await ask("retire-hero", { name, retired: !retired });
      return retired ? `${name} is back.` : `${name} has retired. Nothing was deleted.`;
    },
    Export: async () => {
      saveEncoded(`${name}.zip`, await ask("export-hero", { name }));
      return `Whoever has that file can play ${name}. Play on one machine at a time.`;
    },
    Repair: () => ask("repair-hero", { name }).then(() => `${name} is just as the logs give.`),
  };
  /** @param {Record<string, string>} fields */
  const send = ({ deed, newName }) => deeds[deed](newName).then(onClose);
  return html`<${Dialog} title=${name} onClose=${onClose}>
    <${Form} send=${send} kind="stack">
      <${Field} label="Name" name="newName" defaultValue=${name} required />
      <div class="row">
        ${Object.keys(deeds).map(
          (deed) =>
            html`<button type="submit" class="button" name="deed" value=${deed}>${deed}</button>`,
        )}
      </div>
    <//>
    <h3 class="overline">History</h3>
    <${Problem} text=${error} />
    ${!error && html`<p class="dim">${history ? `${history.tally}.` : "Auditing the matches…"}</p>`}
    <ul class="list">
      ${history?.matches.map(
        ({ log, started, text }) => html`<li>
          <div><bdi>${capitalised(text)}</bdi><small>${whenOf({ started, log })}</small></div>
          <a class="button" href=${linkTo({ replay: log })}>Replay</a>
        </li>`,
      )}
    </ul>
  <//>`;
}

/** @param {string} action @param {File} file @param {object} details */
async function sendArchive(action, file, details) {
  await upload("archive", file);
  return ask(action, { file: file.name, ...details });
}

/** @param {{file: File, onClose: OnClose}} props */
function Import({ file, onClose }) {
  /** @param {object} fields */
  const send = (fields) => sendArchive("import-hero", file, fields).then(onClose);
  return html`<${Dialog} title="Import ${file.name}" onClose=${onClose}>
    <${Form} send=${send} kind="stack">
      <${Field} label="Under another name" name="name" placeholder="Keep its own" />
      <button type="submit" class="button primary">Import</button>
    <//>
  <//>`;
}

/** @param {{file: File, onClose: OnClose}} props */
function Restore({ file, onClose }) {
  /** @param {object} fields */
  const send = (fields) => {
    const ticked = Object.fromEntries(Object.keys(fields).map((name) => [name, true]));
    return sendArchive("restore", file, ticked).then(onClose);
  };
  return html`<${Dialog} title="Restore ${file.name}" onClose=${onClose}>
    <${Form} send=${send} kind="stack">
      <p>Its identity, heroes and matches are added to this machine. Nothing newer is overwritten.</p>
      <${Check} name="replaceIdentity" label="Use the backup's key"
        help="Needed only if this machine has played under another, which is then kept in a file." />
      <${Check} name="allowDamaged" label="Allow damaged logs" />
      <button type="submit" class="button primary">Restore</button>
    <//>
  <//>`;
}
