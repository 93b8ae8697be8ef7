// A replay's controls: playing, stepping and seeking, by mouse or by key.

import { Icon } from "@/parts/icon.js";
import { markAfter, markBefore } from "@/replay/frames.js";
import { Graph, Legend } from "@/replay/graph.js";
import { html, useEffect, useLayoutEffect, useState } from "@/ui.js";

const MILLISECONDS_A_MOMENT = 1000;
const SPEEDS = [0.5, 1, 2, 4, 8];

/** @param {{replay: Replay, moment: number, text: string, graded: Graded[],
 *   onSeek: (moment: number) => void}} props */
export function Controls({ replay, moment, text, graded, onSeek }) {
  const [wantsToPlay, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const last = replay.vitals.length - 1;
  const playing = wantsToPlay && moment < last;

  useEffect(() => {
    if (!playing) return setPlaying(false);
    const timer = setTimeout(() => onSeek(moment + 1), MILLISECONDS_A_MOMENT / speed);
    return () => clearTimeout(timer);
  }, [playing, moment, speed]);

  /** @param {number | undefined} target */
  const seek = (target) => () => {
    setPlaying(false);
    if (target !== undefined) onSeek(Math.max(Math.min(target, last), 0));
  };
  const toggle = () => {
    if (moment === last) onSeek(0);
    setPlaying(!playing);
  };
  const [killBefore, killAfter] = [markBefore, markAfter].map((to) =>
    to(replay.highlights, moment),
  );
  /** @type {Record<string, () => void>} */
  const keys = {
    " ": toggle,
    ArrowLeft: seek(moment - 1),
    ArrowRight: seek(moment + 1),
    PageUp: seek(markBefore(replay.turns, moment) ?? 0),
    PageDown: seek(markAfter(replay.turns, moment) ?? last),
    "[": seek(killBefore),
    "]": seek(killAfter),
    Home: seek(0),
    End: seek(last),
  };
  useKeys(keys);

  /** @param {string} label @param {string} key @param {any} face @param {boolean} idle */
  const button = (label, key, face, idle) => html`<button type="button" class="button"
    aria-label=${label} title="${label} (${key})" aria-disabled=${idle} onClick=${keys[key]}>
    ${face}
  </button>`;
  /** @param {any[]} names */
  const icons = (...names) => names.map((name) => html`<${Icon} name=${name} />`);
  const turn = replay.turns.findLastIndex((start) => start <= moment) + 1;
  const before = replay.turns.length ? "Setting up" : `Step ${moment + 1}`;
  const place = turn ? `Turn ${turn} of ${replay.turns.length}` : before;

  return html`<section class="playback" aria-label="Playback">
    <p class="caption" aria-live="polite"><b>${place}</b> ${text.replace(/^Turn \d+: /, "")}</p>
    <div class="timeline">
      <${Graph} replay=${replay} moment=${moment} graded=${graded} />
      <input type="range" min="0" max=${last} value=${moment} aria-label="Moment of the match"
        aria-valuetext=${place}
        onInput=${(/** @type {any} */ event) => seek(Number(event.target.value))()} />
    </div>
    ${replay.catalogue.vital && html`<${Legend} replay=${replay} moment=${moment} />`}
    <div class="controls">
      ${button("Previous kill", "[", icons("back", "burst"), killBefore === undefined)}
      ${button("Previous turn", "PageUp", icons("turnBack"), moment === 0)}
      ${button("Step back", "ArrowLeft", icons("back"), moment === 0)}
      <button type="button" class="button primary" aria-label=${playing ? "Pause" : "Play"}
        title="Play or pause (Space)" onClick=${toggle}>${icons(playing ? "pause" : "play")}</button>
      ${button("Step forward", "ArrowRight", icons("forward"), moment === last)}
      ${button("Next turn", "PageDown", icons("turnForward"), moment === last)}
      ${button("Next kill", "]", icons("burst", "forward"), killAfter === undefined)}
    </div>
    <select class="speed" aria-label="Speed" value=${speed}
      onChange=${(/** @type {any} */ event) => setSpeed(Number(event.target.value))}>
      ${SPEEDS.map((each) => html`<option value=${each}>${each}×</option>`)}
    </select>
  </section>`;
}

/** Shortcuts, except where the focused element has its own use for the key.
 * @param {Record<string, () => void>} keys */
function useKeys(keys) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const scrolls = /Page|Home|End/.test(event.key) ? ", [role=log], .review" : "";
      const busy = `dialog${event.key === " " ? ", button, select" : scrolls}`;
      const taken = /** @type {Element} */ (event.target).closest(busy);
      if (taken || event.altKey || event.ctrlKey || event.metaKey || !keys[event.key]) return;
      event.preventDefault();
      keys[event.key]();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
