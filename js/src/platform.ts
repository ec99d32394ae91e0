// What Node and a browser do differently.

export const isNode = typeof process === "object" && process.versions?.node !== undefined;

/** The name is no literal, so that a bundler for browsers leaves it alone. */
export const imported = <Module>(name: string): Promise<Module> =>
  import(/* webpackIgnore: true */ /* @vite-ignore */ name);

export async function bytesAt(place: string | URL): Promise<Uint8Array> {
  const url = String(place);
  if (isNode && !/^https?:/.test(url)) {
    const { readFile } = await imported<typeof import("node:fs/promises")>("node:fs/promises");
    return new Uint8Array(await readFile(url.startsWith("file:") ? new URL(url) : url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}
