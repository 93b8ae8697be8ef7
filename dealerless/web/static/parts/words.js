// Small pieces of English.

const LIST = new Intl.ListFormat("en-GB");
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string[]} items */
export const listed = (items) => LIST.format(items);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number[]} seats @param {Names} names */
export const named = (seats, names) => listed(seats.map((seat) => names[seat]));

/** When a match began, or else its id. @param {{started: number | null, log: string}} match */
export function whenOf({ started, log }) {
  const date = new Date((started ?? Number.NaN) * 1000);
  return Number.isNaN(date.getTime()) ? log : WHEN.format(date);
}
