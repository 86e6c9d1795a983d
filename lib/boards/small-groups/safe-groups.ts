import { uniqueByContent } from "@/lib/base/lists";
import type { TableSchema } from "@/lib/datasets/dataset";
import type { Filter, Group, Measure } from "@/lib/plan/plan";
import type { SideQuery } from "../side-query";
import { groupingOf, type Population } from "./populations";
import { type Head, isSmall, keyText, suppress } from "./suppress";

/** Each one more doubles the queries. */
const MOST_GROUPINGS = 4;

/** Another figure that a reader may hold: of the rows that pass `filters`, told apart by `groups`. */
export type Rival = { filters: Filter[]; groups: Group[] };
export type Setting = { table: TableSchema; person?: string; fewest: number; rivals: Rival[]; query: SideQuery };

/** Thrown where there are too many groups to check. */
export class Unchecked extends Error {}

/** The filters that pick no whole groups, such as ranges. */
export function cutsOf(filters: Filter[], table: TableSchema): Filter[] {
  return filters.filter((filter) => !groupingOf(filter, table));
}

/** With `largest`, the largest groups will do where there are too many for one result. */
async function headsOf(
  { person, query }: Setting,
  { amounts, ...rows }: Population,
  groups: Group[],
  largest = false,
): Promise<Map<string, Head>> {
  const people: Measure = person ? { fn: "count_distinct", column: person } : { fn: "count" };
  const having = (column: string): Filter[] => [
    { column, op: "not_blank" },
    { column, op: "ne", value: 0 },
  ];
  const measures = [people, ...amounts.map((column) => ({ ...people, filters: having(column) }))].map(
    (measure, at) => ({ ...measure, as: `people ${at}` }),
  );
  const counted = await query({
    ...rows,
    groupBy: groups,
    measures,
    sort: largest ? [{ measure: 0, desc: true }] : undefined,
  });
  if (!largest && counted.rowCount > counted.rows.length) throw new Unchecked();
  const heads = counted.rows.map((row) => ({
    key: groups.map((_, group) => row[counted.columns.findIndex((column) => column.group === group)] ?? null),
    counts: measures.map(({ as }) => Number(row[counted.columns.findIndex(({ name }) => name === as)])),
    hidden: false,
  }));
  if (heads.some(({ counts }) => counts.some(Number.isNaN))) throw new Unchecked();
  // A period with no rows may be filled in.
  return new Map(heads.filter(({ counts }) => counts[0] !== 0).map((head) => [keyText(head.key), head]));
}

/** Hides a group that differs from another by a few people, whose amounts a subtraction would give. The smaller gives way. */
function hideIfNear(head: Head | undefined, other: Head | undefined, both: Head | undefined, fewest: number): void {
  if (!head || !other || !both || (head.counts[0] ?? 0) > (other.counts[0] ?? 0)) return;
  const differing = head.counts.map((own, at) => own + (other.counts[at] ?? 0) - 2 * (both.counts[at] ?? 0));
  if (differing.some((count) => count > 0 && count < fewest)) head.hidden = true;
}

/** Against the same groups under another tile's filters: everyone, and everyone under sixty. */
async function hideNearOtherRows(
  setting: Setting,
  population: Population,
  groups: Group[],
  heads: Map<string, Head>,
): Promise<void> {
  const fine = setting.rivals.filter((rival) =>
    groups.every(({ column }) => rival.groups.some((group) => group.column === column)),
  );
  for (const filters of uniqueByContent(fine.map((rival) => rival.filters))) {
    if (JSON.stringify(filters) === JSON.stringify(population.filters)) continue;
    const apart = filters.map((filter) => (filter.or === undefined ? filter : { ...filter, or: filter.or + 2e6 }));
    const theirs = await headsOf(setting, { ...population, filters }, groups);
    const both = await headsOf(setting, { ...population, filters: [...population.filters, ...apart] }, groups);
    for (const [key, head] of heads) hideIfNear(head, theirs.get(key), both.get(key), setting.fewest);
  }
}

/** Against another tile's groups: a department, and those who report to its head. */
async function hideNearOtherGroups(
  setting: Setting,
  population: Population,
  group: Group,
  heads: Map<string, Head>,
): Promise<void> {
  for (const other of uniqueByContent(setting.rivals.flatMap(({ groups }) => groups))) {
    if (other.column === group.column) continue;
    // Groups that are too many to count are withheld in their own tile.
    const theirs = await headsOf(setting, population, [other]).catch((error) =>
      error instanceof Unchecked ? undefined : Promise.reject(error),
    );
    if (!theirs || [...theirs.values()].every(({ counts }) => isSmall(counts, setting.fewest))) continue;
    for (const both of (await headsOf(setting, population, [group, other], true)).values()) {
      const [own, their] = both.key.map((cell) => keyText([cell]));
      hideIfNear(heads.get(own ?? ""), theirs.get(their ?? ""), both, setting.fewest);
    }
  }
}

/**
 * For each group of a population, whether its figure may be shown. A filter that picks groups counts as one more
 * grouping of the whole table, so that filtering to a group shows nothing that grouping by it would hide.
 */
export async function safeGroups(
  setting: Setting,
  population: Population,
  groups: Group[],
): Promise<Map<string, boolean>> {
  const { table, fewest } = setting;
  const picked = population.filters.flatMap((filter) => groupingOf(filter, table) ?? []);
  const all = [...groups, ...picked].filter(
    (group, at, list) => at < groups.length || list.findIndex(({ column }) => column === group.column) === at,
  );
  if (all.length > MOST_GROUPINGS) throw new Unchecked();
  // In one order, whichever tile asks.
  const sorted = all.toSorted((a, b) => (a.column < b.column ? -1 : 1));
  const whole = { ...population, filters: cutsOf(population.filters, table) };

  const settled = new Map<string, Map<string, Head>>();
  async function settle(some: Group[]): Promise<Map<string, Head>> {
    const known = settled.get(JSON.stringify(some));
    if (known) return known;
    const wholes = [];
    for (const at of some.keys()) wholes.push(await settle(some.toSpliced(at, 1)));
    const heads = await headsOf(setting, whole, some);
    for (const head of heads.values()) head.hidden = isSmall(head.counts, fewest);
    await hideNearOtherRows(setting, whole, some, heads);
    if (some[0] && some.length === 1) await hideNearOtherGroups(setting, whole, some[0], heads);
    suppress([...heads.values()], wholes, fewest);
    settled.set(JSON.stringify(some), heads);
    return heads;
  }

  const finest = await settle(sorted);
  const safe = new Map<string, boolean>();
  for (const [text, { key, counts }] of await headsOf(setting, population, sorted)) {
    const head = finest.get(text);
    const own = keyText(groups.map((group) => key[sorted.indexOf(group)] ?? null));
    // Where the counts differ, a filter has cut through the group after all.
    safe.set(own, (safe.get(own) ?? true) && head?.hidden === false && keyText(head.counts) === keyText(counts));
  }
  return safe;
}
