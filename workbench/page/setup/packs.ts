// The packs that a player adds to the set-up form.

import { bytesOf, call, patiently } from "../service/api";
import type { AddedPack } from "./choices";

const largest = (file: File) => (/\.zip$/i.test(file.name) ? 6 : 2); // in MB

/** A browser does not let a page read a file again once that has been edited or moved. */
export async function isOutdated({ file, data }: AddedPack): Promise<boolean> {
  return file !== undefined && (await bytesOf(file, largest(file)).catch(() => null)) !== data;
}

/** A page is not told a file's folder, so two with one name may be two packs, or one that is edited. */
async function replaces(pack: AddedPack, old: AddedPack): Promise<boolean> {
  if (old.text === pack.text || (await isOutdated(old))) return true;
  return !old.file && confirm(`Replace the earlier ${old.name}? Cancel keeps both.`);
}

export async function readPack(file: File): Promise<AddedPack> {
  const data = await bytesOf(file, largest(file));
  const { text, name = file.name } = await patiently(() =>
    call("pack.read", { name: file.name, data }),
  );
  return { name, text, file, data };
}

/** Put a pack among these, as a new one or in the place of its earlier version. */
export async function addPack(packs: AddedPack[], pack: AddedPack): Promise<unknown> {
  for (let number = 1; ; number++) {
    // A pack's id comes from its name, so the second needs another.
    const name = number > 1 ? pack.name.replace(/(\.\w*)?$/, ` (${number})$&`) : pack.name;
    const old = packs.find((each) => each.name === name);
    if (!old) return packs.push({ ...pack, name });
    if (await replaces(pack, old)) return Object.assign(old, pack, { name });
  }
}
