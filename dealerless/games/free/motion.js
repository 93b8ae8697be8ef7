// Cards slide from where they were, so that the eye can follow what others do.

import { useLayoutEffect, useRef } from "@/ui.js";

const MOST = 24;

/** @param {{current: HTMLElement | null}} root @param {unknown} view */
export function useSliding(root, view) {
  const before = useRef(/** @type {Map<string, {place: string, box: DOMRect}> | null} */ (null));
  useLayoutEffect(() => {
    const table = /** @type {HTMLElement} */ (root.current);
    const origin = table.getBoundingClientRect();
    /** @param {Element} element */
    const spotOf = (element) => {
      const { x, y } = element.getBoundingClientRect();
      const place = element.closest("[data-place]")?.getAttribute("data-place") ?? "";
      return { place, box: new DOMRect(x - origin.x, y - origin.y) };
    };
    const pile = spotOf(/** @type {Element} */ (table.querySelector("[data-place=pile]")));
    const cards = /** @type {HTMLElement[]} */ ([...table.querySelectorAll("[data-card]")]);
    const old = before.current;
    before.current = new Map(cards.map((card) => [card.dataset.card ?? "", spotOf(card)]));
    if (!old || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const moves = cards.flatMap((card) => {
      const id = card.dataset.card ?? "";
      const [from, to] = [old.get(id) ?? pile, before.current?.get(id) ?? pile];
      // The player's own cards are already where they were put.
      const isOwn = card.dataset.pending || card.closest(".f-hand");
      const isUncovered = !old.has(id) && card.closest(".f-stack");
      if (from.place === to.place || isOwn || isUncovered) return [];
      return [{ card, translate: `${from.box.x - to.box.x}px ${from.box.y - to.box.y}px` }];
    });
    for (const { card, translate } of moves.length > MOST ? [] : moves) {
      card.animate({ translate: [translate, "0 0"] }, { duration: 280, easing: "ease-out" });
    }
  }, [view]);
}
