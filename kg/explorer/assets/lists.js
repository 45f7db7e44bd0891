// Small operations on lists.

export function groupedBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** A sorted copy: the largest by the first measure first, with later measures breaking ties. */
export function largestFirst(items, ...measures) {
  return [...items].sort((a, b) => {
    for (const measure of measures) {
      const difference = measure(b) - measure(a);
      if (difference) return difference;
    }
    return 0;
  });
}

export const distinct = (items) => [...new Set(items)];
export const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
export const greatest = (numbers, least = 0) => numbers.reduce((a, b) => Math.max(a, b), least);
export const clamp = (number, low, high) => Math.max(low, Math.min(high, number));

/** The function of one argument, with each answer worked out once. */
export function remembered(answer) {
  const known = new Map();
  return (asked) => known.get(asked) ?? known.set(asked, answer(asked)).get(asked);
}
