// Shrinks the cards until the table fits its frame, so that a player need not scroll.

import { useLayoutEffect, useRef } from "@/ui.js";

const SMALLEST = 0.4;
const STEP = 0.08;
/** Smaller cards must save this many pixels of scrolling, or all of it. */
const WORTHWHILE = 20;

/**
 * Cards grow again only with a new frame or `layout`. Growing at every move would make them jump.
 * @param {unknown} layout
 */
export function useFit(layout) {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  /** @param {number} from */
  function shrink(from) {
    const element = /** @type {HTMLElement} */ (frame.current);
    const excessAt = (/** @type {number} */ fit) => {
      element.style.setProperty("--fit", `${fit}`);
      return element.scrollHeight - element.clientHeight;
    };
    let [best, least] = [from, excessAt(from)];
    for (let fit = from - STEP; least > 0 && fit >= SMALLEST; fit -= STEP) {
      const excess = excessAt(fit);
      if (excess <= Math.max(least - WORTHWHILE, 0)) [best, least] = [fit, excess];
    }
    excessAt(best);
  }
  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (frame.current);
    const observer = new ResizeObserver(() => shrink(1));
    observer.observe(element, { box: "border-box" });
    return () => observer.disconnect();
  }, [layout]);
  useLayoutEffect(() => shrink(Number(frame.current?.style.getPropertyValue("--fit") || 1)));
  return frame;
}
