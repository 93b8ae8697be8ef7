// The one script in an offline page. It turns the page's parcel back into modules and a film.

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const packed = Uint8Array.from(atob(root.dataset.parcel ?? ""), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));

/** @type {{modules: [string, string][], viewer: object}} */
const { modules, viewer } = await new Response(unpacked).json();

// Each module follows all that it imports, and the viewer comes last.
const addresses = new Map();
let address = "";
for (const [name, source] of modules) {
  const linked = source.replace(/"module:([^"]+)"/g, (_, path) => `"${addresses.get(path)}"`);
  address = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
  addresses.set(name, address);
}
(await import(address)).show(root, viewer);

export {};
