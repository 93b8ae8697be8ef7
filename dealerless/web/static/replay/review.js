// The hard bot's opinion of one seat's choices.

import { ask } from "@/api.js";
import { Problem } from "@/parts/forms.js";
import { counted } from "@/parts/words.js";
import { html, useEffect, useState } from "@/ui.js";

const POLL_MILLISECONDS = 400;

/** A seat's review so far, which fills in as the program grades it. Seat 0 asks for none.
 * @param {string | undefined} log @param {number} seat */
export function useReview(log, seat) {
  const [found, setFound] = useState(/** @type {{review?: SeatReview, error?: string}} */ ({}));
  useEffect(() => {
    let wanted = seat > 0;
    const follow = async () => {
      while (wanted) {
        /** @type {SeatReview} */
        const review = await ask("review", { log, seat });
        if (wanted) setFound({ review });
        if (review.decisions.length === review.total) return;
        await new Promise((later) => setTimeout(later, POLL_MILLISECONDS));
      }
    };
    setFound({});
    follow().catch(({ message }) => wanted && setFound({ error: message }));
    return () => {
      wanted = false;
    };
  }, [log, seat]);
  return found;
}

/** @param {{review?: SeatReview, error?: string, moment: number,
 *   onSeek: (moment: number) => void}} props */
export function Review({ review, error, moment, onSeek }) {
  if (!review) return error ? html`<${Problem} text=${error} />` : html`<p>Reading the log…</p>`;
  const { decisions, total, note } = review;
  const faults = decisions.filter(({ grade }) => grade !== "fine");
  const mistakes = faults.filter(({ grade }) => grade === "mistake").length;
  const tally =
    decisions.length < total
      ? html`<progress max=${total} value=${decisions.length} aria-label="Grading" />
          Graded ${decisions.length} of ${total}…`
      : `${counted(total, "real choice")}: ${total - faults.length} fine, ` +
        `${faults.length - mistakes} doubtful and ${counted(mistakes, "mistake")}.`;
  return html`<section class="review" aria-label="Review" tabindex="0">
    <p>${tally}</p>
    <p class="dim">${note}</p>
    ${faults.map(
      (each) => html`<button type="button" class="graded ${each.grade}"
        aria-current=${each.moment === moment} onClick=${() => onSeek(each.moment)}>
        <span class="overline">${each.turn > 0 && `Turn ${each.turn} · `}${each.grade}</span>
        <span>Chose <b>${each.move}</b></span>
        <span>Better was <b>${each.best}</b>, by ${each.cost}.</span>
      </button>`,
    )}
  </section>`;
}
