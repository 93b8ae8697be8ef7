// Draws the pictures on the cards.
//
// A drawing is layers, back to front and parted by ";", on a square of 64. Each layer is an ink
// and an SVG path. A plain ink fills and outlines; ".ink" only fills, "-ink" draws a line, and
// "=ink" a thick outlined one. "ink*" adds the mirror image. A path may also use "O x y r" for a
// circle and "R x y w h" for a box. A first layer such as "@45" turns the whole drawing.

import { html, useMemo } from "@/ui.js";

/** @type {Record<string, string>} */
const INKS = {
  ink: "#1d1a24",
  white: "#fffdf6",
  bone: "#eadfc2",
  steel: "#c5d0dc",
  iron: "#76849a",
  coal: "#424a5e",
  gold: "#f6c544",
  orange: "#f58a32",
  red: "#df4a42",
  pink: "#f29db0",
  purple: "#9467d6",
  blue: "#4489e0",
  ice: "#9fe6f7",
  green: "#6fbf55",
  moss: "#3f8150",
  wood: "#b4763f",
  bark: "#764a2b",
  skin: "#f3c398",
};
const MIRROR = "matrix(-1 0 0 1 64 0)";

/** @param {string} path */
function expand(path) {
  return path
    .replace(/O(\S+) (\S+) ([\d.]+)/g, (_, x, y, r) => {
      return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
    })
    .replace(/R(\S+) (\S+) (\S+) ([\d.]+)/g, "M$1 $2h$3v$4h-$3Z");
}

/** @param {string} layer */
function paint(layer) {
  const [, pen, name, mirrored, path] = layer.match(/^([.=-]?)(\w+)(\*?) (.*)$/) ?? [];
  const ink = INKS[name];
  const strokes = {
    "": [[ink, INKS.ink, 1.6]],
    ".": [[ink, "none", 0]],
    "-": [["none", ink, 1.6]],
    "=": [
      ["none", INKS.ink, 6],
      ["none", ink, 3],
    ],
  }[pen];
  return strokes?.flatMap(([fill, stroke, width]) =>
    (mirrored ? [undefined, MIRROR] : [undefined]).map(
      (turn) =>
        html`<path d=${expand(path)} fill=${fill} stroke=${stroke} stroke-width=${width} transform=${turn} />`,
    ),
  );
}

/** @param {{drawing: string}} props */
export function Picture({ drawing }) {
  return useMemo(() => {
    const layers = drawing.split("; ");
    const angle = drawing.startsWith("@") ? layers.shift()?.slice(1) : 0;
    return html`<svg class="t-picture" viewBox="0 0 64 64" aria-hidden="true">
      <g transform="rotate(${angle} 32 32)" stroke-linecap="round" stroke-linejoin="round">
        ${layers.map(paint)}
      </g>
    </svg>`;
  }, [drawing]);
}

/**
 * A host's own cards have names that we have no picture for.
 * @param {Record<string, string>} drawings
 * @param {string} name
 * @param {string} otherwise
 */
export function drawingOf(drawings, name, otherwise) {
  return Object.hasOwn(drawings, name) ? drawings[name] : otherwise;
}

/**
 * @param {string} drawing
 * @param {Record<string, string>} swaps New inks for old.
 */
export function reinked(drawing, swaps) {
  return drawing.replace(/[a-z]{3,}/g, (ink) => swaps[ink] ?? ink);
}
