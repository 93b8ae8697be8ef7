// Keeping in touch with the lender's program, through locked phones, lost signals and restarts.

import { ask, NO_ANSWER, useFeed } from "@/api.js";
import { readKept, useKept } from "@/parts/kept.js";
import { useEffect, useRef, useState } from "@/ui.js";

const CALM_MILLISECONDS = 15_000;
const RETRY_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 8000;
const OUT_OF_REACH = "Your friend's program is out of reach. Your seat is kept. Trying again…";
const STOPPED = "Your friend's program has stopped. If they open a new room, you will be in it.";
const DISPLACED = "This page is open in too many tabs. Reload this one to use it here.";

export function useVisit() {
  const [greeting, setGreeting] = useState(/** @type {Greeting | null} */ (null));
  const [problem, setProblem] = useState("");
  const [edition, setEdition] = useState(0);
  const [, setWasInRoom] = useKept("in room", false);
  const { state, link } = useFeed(edition);
  // Each greeting is echoed on the feed, so one that has said nothing since the last is dead.
  const isHeard = useRef(false);
  const checkNow = useRef(() => {});
  useEffect(() => {
    isHeard.current = !!state;
    if (state) setWasInRoom(!!state.session);
  }, [state]);
  useEffect(() => {
    if (link === "open" || link === "displaced") return;
    isHeard.current = false;
    checkNow.current();
  }, [link]);

  useEffect(() => {
    if (link === "displaced") return;
    let timer = 0;
    const check = async () => {
      clearTimeout(timer);
      const own = setTimeout(giveUp, PATIENCE_MILLISECONDS); // a request can hang for minutes
      timer = own;
      const wasHeard = isHeard.current;
      isHeard.current = false;
      const fault = await greet(wasHeard).catch(({ message }) => message);
      if (timer !== own) return;
      clearTimeout(own);
      setProblem(fault === NO_ANSWER ? OUT_OF_REACH : fault);
      timer = setTimeout(check, fault ? RETRY_MILLISECONDS : CALM_MILLISECONDS);
    };
    const giveUp = () => {
      setProblem(OUT_OF_REACH);
      check();
    };
    /** @param {boolean} wasHeard */
    const greet = async (wasHeard) => {
      /** @type {Greeting} */
      const answer = await ask("here");
      setGreeting(answer);
      if (answer.isDueBack && readKept("in room")) await ask("join", { name: answer.name });
      if (answer.name && !wasHeard) setEdition((last) => last + 1);
      return "";
    };
    const wake = () => {
      if (document.hidden) return;
      isHeard.current = false;
      check();
    };
    checkNow.current = check;
    check();
    addEventListener("online", wake);
    addEventListener("visibilitychange", wake);
    return () => {
      clearTimeout(timer);
      timer = 0;
      removeEventListener("online", wake);
      removeEventListener("visibilitychange", wake);
    };
  }, [link === "displaced"]);

  /** @param {Record<string, string>} fields */
  const join = async (fields) => {
    await ask("join", fields);
    checkNow.current();
  };
  let trouble = problem === OUT_OF_REACH && state?.session?.isOver ? STOPPED : problem;
  if (link === "displaced") trouble = DISPLACED;
  return { greeting, state, trouble, join };
}
