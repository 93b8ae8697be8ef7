// Handing the player a file.

/** @param {string} name @param {BlobPart} content @param {string} type */
export function saveFile(name, content, type) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {MatchInfo} match */
export const fileStem = (match) => `${match.game}-${match.id.slice(0, 16)}`;

/** @param {MatchInfo} match @param {string} base64 */
export function saveLog(match, base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  saveFile(`${fileStem(match)}.dlog`, bytes, "application/octet-stream");
}
