import { badInput } from "@/lib/base/errors";
import { count, groupBy, unique } from "@/lib/base/lists";
import type { Column, Table } from "@/lib/datasets/dataset";
import { unitIn } from "@/lib/language/units";
import { msg } from "@/lib/present/messages";
import type { Renames } from "../recipe";
import { familyOf } from "../reshape/combine";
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

/** Words for the same thing, of which an export picks one. */
const SYNONYMS = [
  /^(sales|revenue|turnover|takings|销售金?额|销售收入|营业额|营收)$/,
  /^(qty|quantity|units|数量)$/,
  /^(date|day|日期)$/,
  /^(customer|client|客户)$/,
  /^(amount|amt|金额)$/,
  /^(dept|department|部门)$/,
  /^(region|area|区域|地区|大区)$/,
  /^(no|num|number|id|#)$/,
];
/** Words that narrow a name without making it another thing's. */
const QUALIFIERS = /^(net|total|name|value|amount|净|总|名|称|金|额)$/;

function wordsIn(name: string): string[] {
  const standard = (word: string): string => SYNONYMS.find((alike) => alike.test(word))?.source ?? word;
  const whole = wordsOf(name.replace(/\s*[(（].*[)）]$/, ""));
  if (standard(whole) !== whole) return [standard(whole)];
  return unique((whole.match(/\p{Script=Han}|[^\p{Script=Han}\s\p{P}]+/gu) ?? []).map(standard));
}

/** Whether two names say the same. "Net Amount" and "Amount" do; "Tax Amount" shares as much with it, and does not. */
function sayTheSame(a: Column, b: Column): boolean {
  const [own, other] = [wordsIn(a.name), wordsIn(b.name)];
  const apart = [...own, ...other].filter((word) => !own.includes(word) || !other.includes(word));
  const qualifies = (word: string): boolean => QUALIFIERS.test(word) || word === wordsIn("amount")[0];
  return shared(own, other) > 0 && apart.every(qualifies);
}

/** Evidence that two columns are one: their names, or the labels that they hold. A place or a type alone is none. */
function likeness(a: Column, b: Column): number {
  const unitOf = ({ name }: Column): number => unitIn(name)?.factor ?? 1;
  if (familyOf(a.type) !== familyOf(b.type) || unitOf(a) !== unitOf(b)) return 0;
  const labels = ({ type, profile }: Column): unknown[] =>
    // Any two columns of yes and no hold the same labels.
    type === "text" && profile.distinct > 2 ? profile.values.map(({ value }) => value) : [];
  return Number(sayTheSame(a, b)) + shared(labels(a), labels(b));
}

/** Likely renames, for the user to confirm. */
export function likelyRenames({ columns }: Table, { columns: old }: Table, settled: Renames): Renames {
  const isIn = (list: Column[], name: string): boolean => list.some((column) => column.name === name);
  const unknown = columns.filter(({ name }) => !isIn(old, name) && !settled.some(({ from }) => from === name));
  const missing = old.filter(({ name }) => !isIn(columns, name) && !settled.some(({ to }) => to === name));
  const pairs = unknown
    .slice(0, 50)
    .flatMap((own) =>
      missing.slice(0, 50).map((other) => ({ from: own.name, to: other.name, score: likeness(own, other) })),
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
