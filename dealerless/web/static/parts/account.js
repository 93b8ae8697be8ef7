// The running account of a match.

import { html, useLayoutEffect, useRef, useState } from "@/ui.js";

const PAGE = 150;
const NEAR_THE_END = 40;

/** A box that keeps its last line in sight, unless the reader has scrolled back.
 * @param {{label: string, newest: unknown, silent?: boolean, children: any}} props */
export function Scroll({ label, newest, silent = false, children }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const follows = useRef(true);
  const size = useRef("");
  const measure = () => `${box.current?.scrollHeight} ${box.current?.clientHeight}`;
  const follow = () => {
    if (follows.current) box.current?.scrollTo(0, box.current.scrollHeight);
    size.current = measure();
  };
  useLayoutEffect(follow, [newest]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    observer.observe(/** @type {HTMLElement} */ (box.current));
    return () => observer.disconnect();
  }, []);
  /** @param {{currentTarget: HTMLElement}} event */
  const onScroll = ({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
    if (size.current !== measure()) return follow(); // the layout moved, and not the reader
    follows.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
  };
  return html`<div ref=${box} class="scroll" role="log" aria-label=${label} tabindex="0"
    aria-live=${silent ? "off" : "polite"} onScroll=${onScroll}>${children}</div>`;
}

/** @param {{events: Told[], preface?: string[], silent?: boolean}} props */
export function Account({ events, preface = [], silent }) {
  const [shown, setShown] = useState(PAGE);
  const start = Math.max(events.length - shown, 0);
  const earlier = html`<button type="button" class="button quiet"
    onClick=${() => setShown(shown * 2)}>Show earlier</button>`;
  return html`<section class="account">
    <h2 class="overline">What happened</h2>
    <${Scroll} label="Account of the match" newest=${events.length} silent=${silent}>
      ${start > 0 ? earlier : preface.map((text) => html`<p class="told">${text}</p>`)}
      ${events
        .slice(start)
        .map(({ text, tone }, at) => html`<p key=${start + at} class="told ${tone}">${text}</p>`)}
    <//>
  </section>`;
}
