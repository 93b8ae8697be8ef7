// Fetching a replay from the program, and opening logs that are dropped on the page.

import { ask, attempt, upload, useAnswer } from "@/api.js";
import { fileStem, saveFile } from "@/parts/save.js";
import { Viewer } from "@/replay/viewer.js";
import { linkTo } from "@/route.js";
import { html, useEffect, useState } from "@/ui.js";

const MAX_LOG_MB = 64;

/** @param {{log: string}} props */
export function ReplayLoader({ log }) {
  const { answer: replay, error } = useAnswer("film", { log });
  if (!replay) {
    return html`<main class="middle">
      <h1>${error ? "This log does not open" : "Auditing the log…"}</h1>
      ${error && html`<p role="alert">${error}</p>`}
      <a class="button" href="#">Back</a>
    </main>`;
  }
  const savePage = () =>
    attempt(async () => {
      saveFile(`${fileStem(replay)}.html`, await ask("page", { log }), "text/html");
    });
  return html`<${Viewer} replay=${replay} onSavePage=${savePage} />`;
}

/** @param {File | undefined} file */
export function openLog(file) {
  return attempt(async () => {
    if (!file) return;
    if (file.size > MAX_LOG_MB * 2 ** 20) {
      throw new Error(`${file.name} is over ${MAX_LOG_MB} MB, the limit for a log.`);
    }
    location.hash = linkTo({ replay: await upload("drop", file) });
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
      if (event.type === "drop") openLog(event.dataTransfer.files[0]);
    };
    const kinds = /** @type {const} */ (["dragover", "dragleave", "drop"]);
    for (const kind of kinds) addEventListener(kind, onDrag);
    return () => {
      for (const kind of kinds) removeEventListener(kind, onDrag);
    };
  }, []);
  return hovering && html`<div class="drop-zone">Drop a log to audit and watch it</div>`;
}
