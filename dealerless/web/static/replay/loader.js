// Fetching a replay from the program, and opening logs that are dropped on the page.

import { ask, attempt, upload, useAnswer } from "@/api.js";
import { fileStem, saveFile } from "@/parts/save.js";
import { linkToLogs, Viewer } from "@/replay/viewer.js";
import { useRoute } from "@/route.js";
import { html, useEffect, useState } from "@/ui.js";

const MAX_LOG_MB = 64;
const MAX_LOGS = 8;

/** @param {{log: string, canReview?: boolean}} props */
export function ReplayLoader({ log, canReview = true }) {
  const others = useRoute().get("others")?.split(",");
  const { answer: replay, error, refresh } = useAnswer("film", { log, others });
  // The same file has the same address, so dropping it again changes nothing else.
  useEffect(() => {
    addEventListener("dropped", refresh);
    return () => removeEventListener("dropped", refresh);
  });
  if (!replay) {
    return html`<main class="middle">
      <h1>${error ? "This log does not open" : "Auditing the log…"}</h1>
      ${error && html`<p role="alert">${error}</p>`}
      <a class="button" href="#">Back</a>
    </main>`;
  }
  /** @param {object} place */
  const savePage = (place) =>
    attempt(async () => {
      saveFile(`${fileStem(replay)}.html`, await ask("page", { log, ...place }), "text/html");
    });
  return html`<${Viewer} replay=${replay} log=${log} canReview=${canReview} onSavePage=${savePage} />`;
}

/** @param {...File} files */
export function openLogs(...files) {
  return attempt(async () => {
    if (files.length > MAX_LOGS) {
      throw new Error(`Drop at most ${MAX_LOGS} logs at once. Standings can count a whole folder.`);
    }
    const logs = [];
    for (const file of files) {
      if (file.size > MAX_LOG_MB * 2 ** 20) {
        throw new Error(`${file.name} is over ${MAX_LOG_MB} MB, the limit for a log.`);
      }
      logs.push(await upload("drop", file));
    }
    if (logs.length === 0) return;
    location.hash = linkToLogs(logs[0], logs);
    dispatchEvent(new Event("dropped"));
  });
}

export function DropZone() {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    /** @param {DragEvent} event */
    const onDrag = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovering(event.type === "dragover" || (event.type !== "drop" && !!event.relatedTarget));
      if (event.type === "drop") openLogs(...event.dataTransfer.files);
    };
    const kinds = /** @type {const} */ (["dragover", "dragleave", "drop"]);
    for (const kind of kinds) addEventListener(kind, onDrag);
    return () => {
      for (const kind of kinds) removeEventListener(kind, onDrag);
    };
  }, []);
  return hovering && html`<div class="drop-zone">Drop a log to audit and watch it</div>`;
}
