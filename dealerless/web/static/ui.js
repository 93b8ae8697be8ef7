// Preact and htm, bound once for every other module.

import htm from "@/vendor/htm.js";
import { h } from "@/vendor/preact.js";

export const html = htm.bind(h);

export {
  useCallback,
  useEffect,
  useErrorBoundary,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "@/vendor/hooks.js";
export { render } from "@/vendor/preact.js";
