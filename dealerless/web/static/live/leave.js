// The way out of a room. It first says what leaving would do to the others.

import { tell } from "@/api.js";
import { BarButton, GuardedBarButton } from "@/parts/dialog.js";
import { listed } from "@/parts/words.js";
import { html } from "@/ui.js";

/** @param {{state: State}} props */
export function Leave({ state }) {
  const label = state.session?.isOver || state.room?.isLocal ? "Lobby" : "Leave";
  const warning = [costOfLeaving(state), costToBrowserGuests(state)].join(" ").trim();
  const leave = () => tell("leave");
  if (!warning) return html`<${BarButton} icon="back" label=${label} onClick=${leave} />`;
  return html`<${GuardedBarButton} icon="back" label=${label} verb="Leave the room" act=${leave}>
    ${warning}
  <//>`;
}

/** @param {State} state */
function costToBrowserGuests({ session, room }) {
  const names = room?.people.filter((it) => it.isHeldByMe && !it.bot).map((it) => it.name) ?? [];
  if (session?.isOver || room?.isHost || names.length === 0) return "";
  return `That also cuts off ${listed(names)}, who came by your link.`;
}

/** @param {State} state */
function costOfLeaving({ session, room, match, result, ending, isOut }) {
  if (session?.isOver || match?.local) return "";
  const isUnderway = match && !result && !ending;
  const hasGuests = room?.people.some((each) => !each.isMe && !(each.bot && each.heldBy));
  if (room?.isHost && isUnderway) {
    return `You are the host, so leaving cuts the others off. The match stops until you resume it
      from the lobby, or one of them takes over as host.`;
  }
  if (room?.isHost && hasGuests) {
    return `You are the host, so leaving closes the room for everyone. To play on, one of the others
      would host a new one.`;
  }
  return isUnderway && match.seat && !isOut
    ? `You can resume the match from the lobby. Until then the others wait, unless enough of them
      vote to play on without you.`
    : "";
}
