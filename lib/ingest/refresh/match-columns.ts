import { badInput } from "@/lib/base/errors";
import { count, groupBy } from "@/lib/base/lists";
import type { Column } from "@/lib/datasets/dataset";
import { msg } from "@/lib/present/messages";
import type { Renames } from "../recipe";
import { wordsOf } from "../types/reading";

const lettersOf = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_.-]/g, "");

/** Renames that need no asking: names that differ only in case or spacing, and those mapped for an earlier file. */
export function plainRenames(names: string[], old: string[], earlier: Renames): Renames {
  const free = new Set(old.filter((name) => !names.includes(name)));
  return names.flatMap((from) => {
    if (old.includes(from)) return [];
    const to = [...free].find(
      (name) => lettersOf(name) === lettersOf(from) || earlier.some((each) => each.from === from && each.to === name),
    );
    return to !== undefined && free.delete(to) ? { from, to } : [];
  });
}

/** The share of the longer list that is in the other too. */
function shared<T>(a: T[], b: T[]): number {
  return count(a, (item) => b.includes(item)) / Math.max(1, a.length, b.length);
}

function likeness(a: Column, b: Column): number {
  const family = ({ type }: Column): string => ({ integer: "number", datetime: "date" })[type as string] ?? type;
  if (family(a) !== family(b)) return 0;
  const words = ({ name }: Column): string[] => wordsOf(name).match(/\p{Script=Han}|[^\p{Script=Han}\s\p{P}]+/gu) ?? [];
  const labels = ({ type, profile }: Column): unknown[] =>
    type === "text" ? profile.values.map(({ value }) => value) : [];
  return 0.2 + shared(words(a), words(b)) + shared(labels(a), labels(b));
}

/** Likely renames, for the user to confirm: of the same type, and alike in name, values or place. */
export function likelyRenames(columns: Column[], old: Column[], settled: Renames): Renames {
  const isIn = (list: Column[], name: string): boolean => list.some((column) => column.name === name);
  const unknown = columns.filter(({ name }) => !isIn(old, name) && !settled.some(({ from }) => from === name));
  const missing = old.filter(({ name }) => !isIn(columns, name) && !settled.some(({ to }) => to === name));
  const alone = unknown.length === 1 && missing.length === 1;
  const pairs = unknown.slice(0, 50).flatMap((own) =>
    missing.slice(0, 50).map((other) => {
      const score = likeness(own, other);
      const placed = alone || columns.indexOf(own) === old.indexOf(other);
      return { from: own.name, to: other.name, score: score > 0 && placed ? score + 0.4 : score };
    }),
  );
  const renames = [...settled];
  for (const { from, to, score } of pairs.sort((a, b) => b.score - a.score)) {
    if (score >= 0.5 && !renames.some((each) => each.from === from || each.to === to)) renames.push({ from, to });
  }
  return renames;
}

export function checkRenames(renames: Renames, names: string[]): void {
  const unknown = renames.find(({ from }) => !names.includes(from));
  if (unknown) throw badInput(msg("import-column-unknown", { column: unknown.from }));
  const renamed = names.map((name) => renames.find(({ from }) => from === name)?.to ?? name);
  const [clash] = groupBy(renamed, (name) => name.toLowerCase()).find((alike) => alike.length > 1) ?? [];
  if (clash) throw badInput(msg("rename-clash", { column: clash }));
}
