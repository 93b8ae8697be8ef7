// The page while it is in a room: on the way in, at a match, or between matches.

import { Connecting } from "@/live/connecting.js";
import { Match } from "@/live/match.js";
import { Questions } from "@/live/questions.js";
import { Room } from "@/live/room.js";
import { useChime } from "@/live/sound.js";
import { useKept } from "@/parts/kept.js";
import { useTitle } from "@/route.js";
import { html } from "@/ui.js";

/** A match that has ended stays on the page until its player has done looking at it.
 * @param {{state: State}} props */
export function Session({ state }) {
  const { session, room, match, view, result, ending } = state;
  const [putAway, setPutAway] = useKept("put away");
  const isOpen = room && !room.isLocal && !session?.isOver;
  const hasEnded = !!(result || ending);
  const call = callToAct(state);
  const title = (hasEnded && isOpen ? null : match?.title) ?? room?.next.title ?? session?.title;
  useTitle(call ? `● ${call} · ${title}` : `${title} · Dealerless`);
  useChime(call);

  let screen = html`<${Connecting} state=${state} />`;
  if (match && view && !(hasEnded && room && putAway === match.id)) {
    screen = html`<${Match} key=${match.id} state=${state}
      onRoom=${isOpen ? () => setPutAway(match.id) : undefined} />`;
  } else if (isOpen) {
    screen = html`<${Room} state=${state} onLastMatch=${() => setPutAway("")} />`;
  }
  return html`${screen}<${Questions} questions=${state.questions} />`;
}

/** What this player is being waited for, if anything. @param {State} state */
function callToAct({ session, room, view, questions, result, ending }) {
  if (session?.isOver) return "";
  if (questions.some(({ knock }) => knock)) return "Someone is knocking";
  if (questions.length > 0) return "Your answer";
  if (view?.prompt && !result && !ending) return "Your move";
  const me = room?.people.find((person) => person.isMe);
  return room?.isStarting && me?.seat && !me.isReady ? "Ready?" : "";
}
