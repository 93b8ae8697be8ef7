// Shrinks the cards until the table fits its frame, so that a player need not scroll.

import { useLayoutEffect, useRef } from "../ui.js";

const SMALLEST = 0.4;
const STEP = 0.06;

/**
 * Cards grow again only with a new frame or `layout`. Growing at every move would make them jump.
 * @param {unknown} layout
 */
export function useFit(layout) {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  /** @param {number} from */
  function shrink(from) {
    const element = /** @type {HTMLElement} */ (frame.current);
    for (let fit = from; fit >= SMALLEST; fit -= STEP) {
      element.style.setProperty("--fit", `${fit}`);
      if (element.scrollHeight <= element.clientHeight) break;
    }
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
