type Key = (number | string)[];

export function compareKeys(a: Key, b: Key): number {
  for (let at = 0; at < a.length; at++) {
    if (a[at] !== b[at]) return (a[at] ?? 0) < (b[at] ?? 0) ? -1 : 1;
  }
  return 0;
}

/** A copy in the order of the keys' first parts, then of their second, and so on. */
export function sortedBy<T>(items: T[], keyOf: (item: T) => Key): T[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => compareKeys(a.key, b.key))
    .map(({ item }) => item);
}
