// Handing the player a file, and reading one of theirs.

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

/** @param {string} name @param {string} base64 */
export function saveEncoded(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  saveFile(name, bytes, "application/octet-stream");
}

/** @param {MatchInfo} match @param {string} base64 */
export const saveLog = (match, base64) => saveEncoded(`${fileStem(match)}.dlog`, base64);

/** @param {File} file @param {number} mostKb
 * @returns {Promise<{name: string, text?: string, problem?: string}>} */
export async function readText(file, mostKb) {
  const { name, size } = file;
  if (size > mostKb * 1024) {
    return { name, problem: `${name} is too large. It may be at most ${mostKb} kB.` };
  }
  try {
    const strict = new TextDecoder("utf-8", { fatal: true });
    return { name, text: strict.decode(await file.arrayBuffer()) };
  } catch (error) {
    const cause =
      error instanceof TypeError ? "is not UTF-8 text. Save it again as UTF-8" : "cannot be read";
    return { name, problem: `${name} ${cause}.` };
  }
}
