// The packs that a player adds to the set-up form. Each has a `name` and a `text`, and until the
// page is loaded again, also the `file` that it came from and that file's bytes as `data`.

import { bytesOf, call, patiently } from "./api.js";

const largest = (file) => (/\.zip$/i.test(file.name) ? 6 : 2); // in MB

/** A browser does not let a page read a file again once that has been edited or moved. */
export async function isOutdated({ file, data }) {
  return Boolean(file) && (await bytesOf(file, largest(file)).catch(() => null)) !== data;
}

/** A page is not told a file's folder, so two with one name may be two packs, or one that is edited. */
async function replaces(pack, old) {
  if (old.text === pack.text || (await isOutdated(old))) return true;
  return !old.file && confirm(`Replace the earlier ${old.name}? Cancel keeps both.`);
}

/** Read a file into these `packs`, as a new one or in the place of its earlier version. */
export async function addPack(packs, file) {
  const data = await bytesOf(file, largest(file));
  const { text, name: first } = await patiently(() => call("pack.read", { name: file.name, data }));
  for (let number = 1; ; number++) {
    // A pack's id comes from its name, so the second needs another.
    const name = number > 1 ? first.replace(/(\.\w*)?$/, ` (${number})$&`) : first;
    const [pack, old] = [{ name, text, file, data }, packs.find((each) => each.name === name)];
    if (!old) return packs.push(pack);
    if (await replaces(pack, old)) return Object.assign(old, pack);
  }
}
