// State that outlives a reload of this tab.

import { useState } from "@/ui.js";

/** @param {string} name @param {string} [initial] @returns {[string, (text: string) => void]} */
export function useKept(name, initial = "") {
  const key = `dealerless ${name}`;
  const [text, setText] = useState(() => sessionStorage.getItem(key) ?? initial);
  /** @param {string} next */
  const keep = (next) => {
    sessionStorage.setItem(key, next);
    setText(next);
  };
  return [text, keep];
}
