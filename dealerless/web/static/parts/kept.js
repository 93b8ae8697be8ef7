// State that outlives its component, and a reload of this tab.

import { useState } from "@/ui.js";

const PREFIX = "dealerless ";
/** Starts the names of values that are needed only until a match begins. */
export const DRAFT = "draft";

/** @param {string} name */
export const readKept = (name) => JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null");

/** @param {string} name @param {unknown} value */
export const writeKept = (name, value) =>
  sessionStorage.setItem(PREFIX + name, JSON.stringify(value));

/** @template [T=string] @param {string} name @param {T} [initial]
 * @returns {[T, (value: T) => void]} */
export function useKept(name, initial = /** @type {T} */ ("")) {
  const [value, setValue] = useState(() => readKept(name) ?? initial);
  /** @param {T} next */
  const keep = (next) => {
    writeKept(name, next);
    setValue(next);
  };
  return [value, keep];
}

/** Drops every value whose name starts so. @param {string} start */
export function forgetKept(start) {
  for (const key of Object.keys(sessionStorage)) {
    if (key.startsWith(PREFIX + start)) sessionStorage.removeItem(key);
  }
}
