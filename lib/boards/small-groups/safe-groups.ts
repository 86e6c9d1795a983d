import { uniqueByContent } from "@/lib/base/lists";
import type { TableSchema } from "@/lib/datasets/dataset";
import type { Filter, Group, Measure } from "@/lib/plan/plan";
import type { SideQuery } from "../side-query";
import { groupingOf, type Population } from "./populations";
import { type Head, isSmall, keyText, suppress } from "./suppress";

/** Each one more doubles the queries. */
const MOST_GROUPINGS = 4;

/** Another figure that a reader may hold: of the rows that pass `filters`, told apart by `columns`. */
export type Rival = { filters: Filter[]; columns: string[] };
export type Setting = { table: TableSchema; person?: string; fewest: number; rivals: Rival[]; query: SideQuery };

/** Thrown where there are too many groups to check. */
export class Unchecked extends Error {}

/** The filters that pick no whole groups, such as ranges. */
export function cutsOf(filters: Filter[], table: TableSchema): Filter[] {
  return filters.filter((filter) => !groupingOf(filter, table));
}

async function headsOf(
  { person, query }: Setting,
  { amounts, ...rows }: Population,
  groups: Group[],
): Promise<Map<string, Head>> {
  const people: Measure = person ? { fn: "count_distinct", column: person } : { fn: "count" };
  const having = (column: string): Filter[] => [
    { column, op: "not_blank" },
    { column, op: "ne", value: 0 },
  ];
  const measures = [people, ...amounts.map((column) => ({ ...people, filters: having(column) }))].map(
    (measure, at) => ({ ...measure, as: `people ${at}` }),
  );
  const counted = await query({ ...rows, groupBy: groups, measures });
  if (counted.rowCount > counted.rows.length) throw new Unchecked();
  const heads = counted.rows.map((row) => ({
    key: groups.map((_, group) => row[counted.columns.findIndex((column) => column.group === group)] ?? null),
    counts: measures.map(({ as }) => Number(row[counted.columns.findIndex(({ name }) => name === as)])),
    hidden: false,
  }));
  if (heads.some(({ counts }) => counts.some(Number.isNaN))) throw new Unchecked();
  // A period with no rows may be filled in.
  return new Map(heads.filter(({ counts }) => counts[0] !== 0).map((head) => [keyText(head.key), head]));
}

/** Hides the groups that differ from a rival's by a few people, whose amounts a subtraction would give. */
async function hideNearRivals(
  setting: Setting,
  population: Population,
  groups: Group[],
  heads: Map<string, Head>,
): Promise<void> {
  const { rivals, fewest } = setting;
  const fine = rivals.filter(({ columns }) => groups.every(({ column }) => columns.includes(column)));
  for (const filters of uniqueByContent(fine.map((rival) => rival.filters))) {
    if (JSON.stringify(filters) === JSON.stringify(population.filters)) continue;
    const apart = filters.map((filter) => (filter.or === undefined ? filter : { ...filter, or: filter.or + 2e6 }));
    const theirs = await headsOf(setting, { ...population, filters }, groups);
    const both = await headsOf(setting, { ...population, filters: [...population.filters, ...apart] }, groups);
    for (const [key, head] of heads) {
      const differing = head.counts.map(
        (own, at) => own + (theirs.get(key)?.counts[at] ?? 0) - 2 * (both.get(key)?.counts[at] ?? 0),
      );
      // Of the two, the figure of fewer people gives way.
      const narrower = (head.counts[0] ?? 0) <= (theirs.get(key)?.counts[0] ?? 0);
      if (narrower && differing.some((count) => count > 0 && count < fewest)) head.hidden = true;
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
    await hideNearRivals(setting, whole, some, heads);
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
