// Small helpers for text.

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const spaced = (id: string) => capital(id.replace(/[-_]/g, " "));
export const listed = (words: string[]) => new Intl.ListFormat("en-GB").format(words);

/** Those of the parts that are not empty, with a separator between. */
export const joined = (parts: unknown[], by = " · ") => parts.filter(Boolean).join(by);

export const groups = <T>(items: T[], keyOf: (item: T) => unknown) =>
  [...Map.groupBy(items, keyOf).values()] as [T, ...T[]][];
