// Where the page is. It is all kept after the address's #, so that a reload returns to it.

import { useEffect, useState } from "@/ui.js";

export const readRoute = () => new URLSearchParams(location.hash.slice(1));

/** @param {Record<string, string>} place */
export const linkTo = (place) => `#${new URLSearchParams(place)}`;

/** Record details of the present place without adding to the history.
 * @param {Record<string, string>} details */
export function noteInRoute(details) {
  history.replaceState(null, "", linkTo({ ...Object.fromEntries(readRoute()), ...details }));
}

export function useRoute() {
  const [route, setRoute] = useState(readRoute);
  useEffect(() => {
    const follow = () => setRoute(readRoute());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

/** @param {string} title */
export function useTitle(title) {
  useEffect(() => {
    document.title = title;
  }, [title]);
}
