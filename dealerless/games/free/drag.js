// Dragging a card by mouse, pen or finger. A place that takes drops has `data-place`.

const SLACK = 7;
/** A finger that rests this many milliseconds lifts the card, and so does not scroll the page. */
const HOLD = 220;
const EDGE = 40;

let stopsScrolling = false;

/** A card must listen before it is touched, or the browser scrolls without asking.
 * @param {TouchEvent} event */
export function holdStill(event) {
  if (stopsScrolling && event.cancelable) event.preventDefault();
}

/** The ghost is in the top layer, so that no container clips it. @param {HTMLElement} source */
function makeGhost(source) {
  const ghost = document.createElement("div");
  ghost.className = "f-ghost";
  ghost.popover = "manual";
  ghost.style.width = `${source.offsetWidth}px`;
  ghost.append(/** @type {Element} */ (source.querySelector(".f-face")).cloneNode(true));
  document.body.append(ghost);
  ghost.showPopover?.();
  return ghost;
}

/** The click that ends a drag must not open the card's menu. */
function swallowClick() {
  const stop = (/** @type {Event} */ event) => event.stopPropagation();
  addEventListener("click", stop, true);
  setTimeout(() => removeEventListener("click", stop, true));
}

/**
 * Follows a press on a card. If it never moves, it stays a click.
 * @param {PointerEvent} press
 * @param {(place: string) => boolean} takes
 * @param {(place: string, release: PointerEvent) => void} onDrop
 */
export function watchDrag(press, takes, onDrop) {
  if (press.button !== 0 || !press.isPrimary) return;
  const source = /** @type {HTMLElement} */ (press.currentTarget);
  const { left, top } = source.getBoundingClientRect();
  const isInHand = source.closest(".f-hand") !== null;
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let [last, hasMoved, frame] = [press, false, 0];
  /** @type {HTMLElement | undefined} */ let ghost;
  /** @type {HTMLElement | undefined} */ let target;

  function follow() {
    const { clientX: x, clientY: y } = last;
    if (ghost) ghost.style.translate = `${left + x - press.clientX}px ${top + y - press.clientY}px`;
    const under = /** @type {HTMLElement | null | undefined} */ (
      document.elementFromPoint(x, y)?.closest("[data-place]")
    );
    target?.removeAttribute("data-over");
    target = under && takes(under.dataset.place ?? "") ? under : undefined;
    target?.setAttribute("data-over", "");
  }
  function scroll() {
    if (hasMoved && last.clientY < EDGE) scrollBy(0, -10);
    if (hasMoved && last.clientY > innerHeight - EDGE / 2) scrollBy(0, 10);
    frame = requestAnimationFrame(scroll);
  }
  function lift() {
    if (ghost) return;
    ghost = makeGhost(source);
    source.setAttribute("data-lifted", "");
    follow();
    scroll();
  }
  function stop() {
    listening.abort();
    stopsScrolling = false;
    clearTimeout(holding);
    cancelAnimationFrame(frame);
    ghost?.remove();
    source.removeAttribute("data-lifted");
    target?.removeAttribute("data-over");
  }
  /** @param {PointerEvent} event */
  function move(event) {
    last = event;
    hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK;
    // The hand scrolls sideways, so a finger that rises from it is playing a card.
    const rise = press.clientY - event.clientY;
    stopsScrolling ||= isInHand && rise > Math.max(Math.abs(event.clientX - press.clientX) / 3, 3);
    if (hasMoved) lift();
    if (ghost) follow();
  }
  /** @param {PointerEvent} event */
  function release(event) {
    move(event);
    stop();
    if (hasMoved) swallowClick();
    if (hasMoved && target) onDrop(target.dataset.place ?? "", event);
  }

  const hold = () => {
    stopsScrolling = true;
    lift();
  };
  const holding = press.pointerType === "mouse" ? undefined : setTimeout(hold, HOLD);
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", stop, options);
  addEventListener("keydown", ({ key }) => key === "Escape" && stop(), options);
  addEventListener("contextmenu", (event) => event.preventDefault(), options);
}
