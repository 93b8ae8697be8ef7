// The page of a friend who came by a link: their own seat, the room, and their own replays.

import { useVisit } from "@/guest/visit.js";
import { Welcome } from "@/guest/welcome.js";
import { Session } from "@/live/session.js";
import { ErrorBoundary } from "@/parts/boundary.js";
import { Refusal } from "@/parts/refusal.js";
import { ReplayLoader } from "@/replay/loader.js";
import { useRoute } from "@/route.js";
import { html, render } from "@/ui.js";

function GuestPage() {
  const { greeting, state, trouble, join } = useVisit();
  const log = useRoute().get("replay");
  let screen = null;
  if (log) screen = html`<${ReplayLoader} key=${log} log=${log} canReview=${false} />`;
  else if (state?.session) screen = html`<${Session} state=${state} />`;
  else if (greeting && (state || !greeting.name || trouble)) {
    screen = html`<${Welcome} greeting=${greeting} onJoin=${join} />`;
  }
  return html`${screen}
    <div role="alert">
      ${trouble && !log ? html`<p class="toast problem">${trouble}</p>` : html`<${Refusal} />`}
    </div>`;
}

const page = html`<${ErrorBoundary}><${GuestPage} /><//>`;
render(page, /** @type {HTMLElement} */ (document.getElementById("app")));
