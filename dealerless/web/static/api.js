// Talking to the program that serves this page.

import { useEffect, useState } from "@/ui.js";

export const NO_ANSWER = "Dealerless did not answer. Is it still running?";

/** @param {string} action @param {BodyInit} body @param {string} type */
async function post(action, body, type) {
  const sent = fetch(action, { method: "POST", body, headers: { "Content-Type": type } });
  const response = await sent.catch(() => {
    throw new Error(NO_ANSWER);
  });
  if (response.status === 413) throw new Error("That is too large for Dealerless to take.");
  if (response.headers.get("Content-Type") !== "application/json") {
    // A tunnel answers for a program that has stopped.
    throw new Error(response.status === 403 ? await response.text() : NO_ANSWER);
  }
  const { result, error } = await response.json();
  if (error) throw new Error(error);
  return result;
}

/** Rejects with a sentence for the player if the program refuses.
 * @param {string} action @param {object} [details] */
export const ask = (action, details = {}) =>
  post(action, JSON.stringify(details), "application/json");

/** @param {string} action @param {File} file */
export async function upload(action, file) {
  // Read first, since `fetch` fails on a folder just as it does when the program has stopped.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} is a folder, or a file that cannot be read. Choose files.`);
  });
  return post(action, bytes, "application/octet-stream");
}

/** @param {string} detail */
const showRefusal = (detail) => dispatchEvent(new CustomEvent("refusal", { detail }));

/** Says whether it worked, and if not tells the player why.
 * @param {() => Promise<unknown>} work */
export async function attempt(work) {
  try {
    await work();
    return true;
  } catch (error) {
    showRefusal(/** @type {Error} */ (error).message);
    return false;
  }
}

/** @param {string} action @param {object} [details] */
export const tell = (action, details) => attempt(() => ask(action, details));

/** The program's state, and what has become of the feed that brings it.
 * @param {number} [edition] A new one opens the feed afresh, and 0 leaves it shut. */
export function useFeed(edition = 1) {
  const [state, setState] = useState(/** @type {State | null} */ (null));
  const [link, setLink] = useState(/** @type {Link} */ ("open"));
  useEffect(() => {
    if (!edition) return;
    const feed = new EventSource("feed");
    feed.onopen = () => setLink("open");
    feed.onerror = () => setLink("lost");
    feed.onmessage = ({ data }) => {
      const { set, add, end, now, refusal } = JSON.parse(data);
      if (end) {
        feed.close();
        return setLink(end);
      }
      if (refusal) showRefusal(refusal);
      // This device's clock may differ from the program's.
      if (set.deadline) set.deadline += Date.now() / 1000 - now;
      setState((old) => {
        const next = { ...old, ...set };
        for (const [name, items] of Object.entries(add)) next[name] = next[name].concat(items);
        return next;
      });
    };
    return () => feed.close();
  }, [edition]);
  return { state, link };
}

/** The answer to an action, asked for again whenever the details change. The last good answer
 * stays while the next is on its way.
 * @param {string} action @param {object} [details] @returns {Asked<any>} */
export function useAnswer(action, details = {}) {
  const [outcome, setOutcome] = useState({});
  const [edition, setEdition] = useState(0);
  useEffect(() => {
    let wanted = true;
    ask(action, details).then(
      (answer) => wanted && setOutcome({ answer }),
      ({ message }) => wanted && setOutcome((old) => ({ ...old, error: message })),
    );
    return () => {
      wanted = false;
    };
  }, [action, JSON.stringify(details), edition]);
  return { ...outcome, refresh: () => setEdition(edition + 1) };
}
