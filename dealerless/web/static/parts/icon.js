// Line icons on a 24-unit grid. They only decorate: what they stand for is always also in words.

import { html } from "@/ui.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  turnBack: "M18 5l-7 7 7 7M7 5v14",
  turnForward: "M6 5l7 7-7 7M17 5v14",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  burst: "M12 3l2 6 6-3-3 6 4 3-6 1-1 5-3-5-6 3 3-6-5-3 6-1z",
  sound: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.5",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  die: "M5 4h14l1 1v14l-1 1H5l-1-1V5zM8.5 8.5h.01M15.5 15.5h.01M12 12h.01",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  close: "M6 6l12 12M18 6L6 18",
  lines: "M4 4h16v12h-9l-5 4v-4H4zM8 8h8M8 12h5",
  link: "M10 14l4-4M11 7l2-2a4 4 0 016 6l-2 2M13 17l-2 2a4 4 0 01-6-6l2-2",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  plus: "M12 6v12M6 12h12",
  bell: "M5 17h14l-2-3v-4a5 5 0 00-10 0v4zM10 20h4",
  bellOff: "M5 17h14l-2-3v-4a5 5 0 00-10 0v4zM10 20h4M4 4l16 17",
  bot: "M5 8h14v11H5zM12 8V4M9.5 12.5v1M14.5 12.5v1M2 12v3M22 12v3",
  people:
    "M9 5a3 3 0 100 6 3 3 0 000-6zM3 19c0-6 12-6 12 0M16 5.5a3 3 0 010 5.5M18 14.5c2 1 3 2 3 4.5",
};

/** @param {{name: keyof typeof PATHS}} props */
export function Icon({ name }) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d=${PATHS[name]} />
  </svg>`;
}

export function Logo() {
  return html`<svg class="logo" viewBox="0 0 32 32" aria-hidden="true">
    <rect x="4" y="5" width="16" height="23" rx="3" fill="#2f6b5a" transform="rotate(-14 12 16)" />
    <rect x="11" y="4" width="17" height="24" rx="3" fill="#f0c261" transform="rotate(9 19 16)" />
    <path d="m15 16 3 4 6-8" />
  </svg>`;
}
