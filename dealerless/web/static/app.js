// The whole page: the lobby, a table or a replay, and whatever has gone wrong.

import { useFeed } from "@/api.js";
import { Session } from "@/live/session.js";
import { Lobby } from "@/lobby/lobby.js";
import { DRAFT, forgetKept } from "@/parts/kept.js";
import { Refusal } from "@/parts/refusal.js";
import { DropZone, ReplayLoader } from "@/replay/loader.js";
import { useRoute } from "@/route.js";
import { html, useEffect } from "@/ui.js";

const LINK_TROUBLE = {
  lost: "Dealerless is not answering. If it has stopped, start it again: matches are saved.",
  closed: "Dealerless has stopped. Matches are saved, and you can close this tab.",
  displaced: "Dealerless is open in too many tabs. Reload this one to use it here.",
};

export function App() {
  const { state, link } = useFeed();
  const log = useRoute().get("replay");
  useEffect(() => {
    if (state?.match) forgetKept(DRAFT);
  }, [state?.match?.id]);
  let screen = null;
  if (log) screen = html`<${ReplayLoader} key=${log} log=${log} />`;
  else if (state?.session) screen = html`<${Session} state=${state} />`;
  else if (state) screen = html`<${Lobby} />`;
  const trouble = link !== "open" && html`<p class="toast problem">${LINK_TROUBLE[link]}</p>`;
  return html`
    ${screen}
    <${DropZone} />
    <div role="alert">${trouble || html`<${Refusal} />`}</div>`;
}
