// The replay viewer. It is the same in the program's page and in an offline one.

import { Account } from "@/parts/account.js";
import { BarButton, Drawer } from "@/parts/dialog.js";
import { Icon, Logo } from "@/parts/icon.js";
import { Rules } from "@/parts/manual.js";
import { saveLog } from "@/parts/save.js";
import { listed } from "@/parts/words.js";
import { Controls } from "@/replay/controls.js";
import { viewsOf } from "@/replay/frames.js";
import { Luck } from "@/replay/luck.js";
import { Verdict } from "@/replay/verdict.js";
import { noteInRoute, readRoute, useTitle } from "@/route.js";
import { Table } from "@/tables/table.js";
import { html, useEffect, useMemo, useState } from "@/ui.js";

const EVERY_HAND = 0;

/** `onSavePage` is given only where a program is behind the page.
 * @param {{replay: Replay, seat?: number | null, moment?: number, onSavePage?: () => void}} props */
export function Viewer({ replay, seat: firstSeat, moment: firstMoment, onSavePage }) {
  const last = replay.vitals.length - 1;
  const [asked, setMoment] = useState(() =>
    Number(readRoute().get("at") ?? (firstMoment || replay.turns[0])),
  );
  const [askedSeat, setSeat] = useState(() => Number(readRoute().get("seat") ?? firstSeat));
  const moment = Math.max(Math.min(Math.trunc(asked) || 0, last), 0);
  const seat = askedSeat in replay.names ? askedSeat : EVERY_HAND;
  const frames = replay.frames[seat] ?? replay.frames[EVERY_HAND];
  const views = useMemo(() => viewsOf(frames), [frames]);
  const events = useMemo(
    () => frames.events.slice(0, moment + 1).filter((told) => told !== null),
    [frames, moment],
  );
  const players = listed(Object.values(replay.players));

  useTitle(`Replay: ${players} · ${replay.title}`);
  useEffect(() => {
    // Not at every step, since Safari limits how often the address may change.
    const timer = setTimeout(() => noteInRoute({ at: `${moment}`, seat: `${seat}` }), 350);
    return () => clearTimeout(timer);
  }, [moment, seat]);

  const home = html`<a class="button quiet" href="#" title="Back">
    <${Icon} name="back" /><span class="label">Back</span>
  </a>`;
  return html`<div class="layout">
    <header class="bar">
      ${onSavePage ? home : html`<${Logo} />`}
      <h1>${replay.title} <small>${players}</small></h1>
      <${Verdict} replay=${replay} offline=${!onSavePage} />
      <${Drawer} icon="die" label="Luck" title="Luck report" kind="wide">
        <${Luck} lines=${replay.luck} />
      <//>
      <${Rules} title=${replay.title} manual=${replay.manual} />
      <${BarButton} icon="save" label="Save log" onClick=${() => saveLog(replay, replay.log)} />
      ${onSavePage && html`<${BarButton} icon="link" label="Save as page" onClick=${onSavePage} />`}
    </header>
    ${
      last < 0
        ? html`<main class="middle"><p>Nothing had happened yet. ${replay.reason}</p></main>`
        : html`
          <main class="stage">
            <div class="felt">
              <${Table} game=${replay.game} view=${views[moment]} catalogue=${replay.catalogue}
                names=${replay.names} me=${seat || null} events=${events} />
            </div>
            <${Controls} replay=${replay} moment=${moment} text=${events.at(-1)?.text ?? ""}
              onSeek=${setMoment} />
          </main>
          <aside class="side" aria-label="About the match">
            <${Viewpoint} replay=${replay} seat=${seat} onChoose=${setSeat} />
            <${Account} events=${events} silent />
          </aside>`
    }
  </div>`;
}

/** @param {{replay: Replay, seat: number, onChoose: (seat: number) => void}} props */
function Viewpoint({ replay, seat, onChoose }) {
  if (Object.keys(replay.frames).length === 1) return null;
  return html`<label class="field viewpoint">
    <span class="overline">Cards shown</span>
    <select value=${seat} onChange=${(/** @type {any} */ e) => onChoose(Number(e.target.value))}>
      <option value=${EVERY_HAND}>Every hand</option>
      ${Object.entries(replay.names).map(
        ([each, name]) => html`<option value=${each}>Only what ${name} knew</option>`,
      )}
    </select>
  </label>`;
}
