// The replay viewer. It is the same in the program's page and in an offline one.

import { Account } from "@/parts/account.js";
import { BarButton, Drawer } from "@/parts/dialog.js";
import { Switch } from "@/parts/forms.js";
import { Icon, Logo } from "@/parts/icon.js";
import { Rules } from "@/parts/manual.js";
import { saveLog } from "@/parts/save.js";
import { listed } from "@/parts/words.js";
import { Controls } from "@/replay/controls.js";
import { viewsOf } from "@/replay/frames.js";
import { Luck } from "@/replay/luck.js";
import { PlayOn } from "@/replay/practice.js";
import { Review, useReview } from "@/replay/review.js";
import { Verdict } from "@/replay/verdict.js";
import { linkTo, noteInRoute, readRoute, useTitle } from "@/route.js";
import { Table } from "@/tables/table.js";
import { html, useEffect, useMemo, useState } from "@/ui.js";

const EVERY_HAND = 0;

/** `log` and `onSavePage` are given only where a program is behind the page.
 * @param {{replay: Replay, seat?: number | null, moment?: number, log?: string,
 *   canReview?: boolean,
 *   onSavePage?: (place: {seat: number, moment: number}) => void}} props */
export function Viewer({
  replay,
  seat: firstSeat,
  moment: firstMoment,
  log,
  canReview,
  onSavePage,
}) {
  const last = replay.vitals.length - 1;
  const [asked, setMoment] = useState(() =>
    Number(readRoute().get("at") ?? (firstMoment || replay.turns[0])),
  );
  const [askedSeat, setSeat] = useState(() => Number(readRoute().get("seat") ?? firstSeat));
  const moment = Math.max(Math.min(Math.trunc(asked) || 0, last), 0);
  const seat = askedSeat in (replay.isFree ? replay.frames : replay.names) ? askedSeat : EVERY_HAND;
  const frames = replay.frames[seat] ?? replay.frames[EVERY_HAND];
  const views = useMemo(() => viewsOf(frames), [frames]);
  const events = useMemo(
    () => frames.events.slice(0, moment + 1).filter((told) => told !== null),
    [frames, moment],
  );
  const [tab, setTab] = useState("Story");
  const inReview = tab === "Review";
  const { review, error } = useReview(log, inReview ? seat : 0);
  /** A review is of one seat, and shows only what it knew. @param {string} chosen */
  const chooseTab = (chosen) => {
    if (chosen === "Review" && !seat) setSeat(replay.ownSeat ?? 1);
    setTab(chosen);
  };
  const ownSeat = seat || (replay.ownSeat ?? 1);
  const players = listed(Object.values(replay.players));

  useTitle(`Replay: ${players} · ${replay.title}`);
  useEffect(() => {
    // Not at every step, since Safari limits how often the address may change.
    const timer = setTimeout(() => noteInRoute({ at: `${moment}`, seat: `${seat}` }), 350);
    return () => clearTimeout(timer);
  }, [moment, seat]);

  /** On a phone the review is far below the table. @param {number} at */
  const showChoice = (at) => {
    setMoment(at);
    scrollTo(0, 0);
  };

  const home = html`<a class="button quiet" href="#" title="Back">
    <${Icon} name="back" /><span class="label">Back</span>
  </a>`;
  return html`<div class="layout">
    <header class="bar">
      ${onSavePage ? home : html`<${Logo} />`}
      <h1>${replay.title} <small>${players}</small></h1>
      <${Verdict} replay=${replay} offline=${!onSavePage} />
      ${
        !replay.isFree &&
        html`<${Drawer} icon="die" label="Luck" title="Luck report" kind="wide">
          <${Luck} lines=${replay.luck} />
        <//>`
      }
      <${Rules} title=${replay.title} manual=${replay.manual} />
      <${BarButton} icon="save" label="Save log" onClick=${() => saveLog(replay, replay.log)} />
      ${
        onSavePage &&
        html`<${BarButton} icon="link" label="Save as page"
          onClick=${() => onSavePage({ seat, moment })} />`
      }
    </header>
    ${
      last < 0
        ? html`<main class="middle"><p>Nothing had happened yet. ${replay.reason}</p></main>`
        : html`
          <main class="stage">
            <div class="felt">
              <${Table} game=${replay.game} view=${views[moment]} catalogue=${replay.catalogue}
                names=${replay.names} me=${seat || null} events=${events} replayed />
            </div>
            <${Controls} replay=${replay} moment=${moment} text=${events.at(-1)?.text ?? ""}
              graded=${review?.decisions ?? []} onSeek=${setMoment} />
          </main>
          <aside class="side" aria-label="About the match">
            <${DroppedWith} replay=${replay} log=${log} />
            ${
              canReview &&
              replay.hasBots &&
              html`<${Switch} label="What to read" choices=${["Story", "Review"]} chosen=${tab}
                onChoose=${chooseTab} />`
            }
            <${Viewpoint} replay=${replay} seat=${seat} inReview=${inReview} onChoose=${setSeat} />
            ${
              canReview &&
              replay.hasBots &&
              html`<${PlayOn} log=${log} seat=${ownSeat} name=${replay.names[ownSeat]}
                moment=${moment} />`
            }
            ${
              inReview
                ? html`<${Review} review=${review} error=${error} moment=${moment}
                    onSeek=${showChoice} />`
                : html`<${Account} events=${events} silent />`
            }
          </aside>`
    }
  </div>`;
}

/** @param {{replay: Replay, seat: number, inReview: boolean,
 *   onChoose: (seat: number) => void}} props */
function Viewpoint({ replay, seat, inReview, onChoose }) {
  if (Object.keys(inReview ? replay.names : replay.frames).length === 1) return null;
  const seats = Object.entries(replay.names).filter(([each]) => inReview || each in replay.frames);
  const widest = replay.isFree ? "What everyone saw" : "Every hand";
  return html`<label class="field viewpoint">
    <span class="overline">${inReview ? "Whose choices" : "Cards shown"}</span>
    <select value=${seat} onChange=${(/** @type {any} */ e) => onChoose(Number(e.target.value))}>
      ${!inReview && html`<option value=${EVERY_HAND}>${widest}</option>`}
      ${seats.map(
        ([each, name]) =>
          html`<option value=${each}>${inReview ? name : `Only what ${name} knew`}</option>`,
      )}
    </select>
  </label>`;
}

/** The other logs that were dropped with this one. @param {{replay: Replay, log: string}} props */
function DroppedWith({ replay: { copies, others = [] }, log }) {
  const logs = [log, ...others.map((each) => each.log)];
  if (others.length === 0) return null;
  return html`<section class="viewpoint" aria-label="Dropped with it">
    <span class="overline">Dropped with it</span>
    ${others.map(
      (each) => html`<p><a href=${linkToLogs(each.log, logs)}><bdi>${each.about}</bdi></a></p>`,
    )}
    ${copies && html`<p><b>${copies}</b></p>`}
  </section>`;
}

/** The address of one log's replay, among all that were dropped together.
 * @param {string} log @param {string[]} logs */
export function linkToLogs(log, logs) {
  const others = logs.filter((_, at) => at !== logs.indexOf(log)).join();
  return linkTo({ replay: log, ...(others && { others }) });
}
