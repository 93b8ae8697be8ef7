// The time left for a move, at a table that has a clock.

import { Icon } from "@/parts/icon.js";
import { html, useEffect, useState } from "@/ui.js";

const LAST_SECONDS = 10;

/** @param {{deadline: number, allowed: number, isMine: boolean}} props */
export function MoveClock({ deadline, allowed, isMine }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(Math.ceil(deadline - Date.now() / 1000), 0);
  const isShort = isMine && left <= Math.min(allowed / 3, LAST_SECONDS);
  return html`
    <span class="clock ${isMine ? "mine" : ""} ${isShort ? "short" : ""}" role="timer"
      aria-label="Time left for ${isMine ? "your" : "this"} move">
      <${Icon} name=${isShort ? "warning" : "clock"} />${spell(left)}
    </span>
    <span class="unseen" role="alert">${isShort && "Your time is nearly up."}</span>`;
}

/** @param {number} seconds */
function spell(seconds) {
  if (seconds >= 3600) return `${Math.round(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
