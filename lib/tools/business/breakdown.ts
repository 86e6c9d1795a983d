import { z } from "zod";
import { describeRows } from "@/lib/answer/describe";
import { badInput } from "@/lib/base/errors";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { describeFilters, describeGroup } from "@/lib/plan/describe";
import { type Filter, filterSchema, type Group, type Plan, planSchema } from "@/lib/plan/plan";
import { chooseChart } from "@/lib/present/chart-choice";
import { fitChart } from "@/lib/present/chart-fit";
import { type Message, msg } from "@/lib/present/messages";
import type { Shape } from "@/lib/present/result-roles";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { bindGroup, isOrdered } from "@/lib/query/bind/group";
import { findTable, named } from "@/lib/query/bind/names";
import type { Computed } from "@/lib/results/result";
import type { Heard, Phrase } from "../asking/asking";
import { isAmount, type Made, ownColumns } from "../asking/heard";
import type { Argument } from "../tool";
import { recordsOf } from "./analysis";

// What analyses share that give a figure for all rows or broken down by groups.

export const nameInput = z.string().min(1).max(500).optional();
export const breakdownInput = {
  table: nameInput,
  groupBy: planSchema.shape.groupBy,
  filters: z.array(filterSchema).max(50).optional(),
  limit: planSchema.shape.limit,
};
export type Breakdown = { table: string; groupBy?: Group[]; filters?: Filter[]; limit?: number };

export const BREAKDOWN_ARGUMENTS: Argument[] = [
  { name: "groupBy", type: "groups", label: { en: "By", zh: "分组" }, optional: true },
  { name: "limit", type: "count", label: { en: "Top", zh: "前几名" }, optional: true },
];

/** The table that was asked for, or else the first that suits. */
export function tableFor(
  schema: DatasetSchema,
  asked: string | undefined,
  suits: (table: TableSchema) => unknown,
): TableSchema {
  return asked === undefined
    ? (schema.tables.find(suits) ?? findTable(schema, schema.tables[0]?.name ?? ""))
    : findTable(schema, asked);
}

/** The column that was asked for, as the table spells it, or else the one that was found. */
export function columnFor(
  table: TableSchema,
  argument: string,
  asked: string | undefined,
  found: string | undefined,
): string {
  const column = asked === undefined ? found : (named(table.columns, asked, ({ name }) => name)[0]?.name ?? asked);
  if (column === undefined) throw badInput(msg("analysis-lacks-column", { argument, table: table.name }));
  return column;
}

/** Names for an analysis's own steps and columns that no name of the user's can be taken for. */
export function ownNames<Key extends string>({ tables }: DatasetSchema, ...keys: Key[]): Record<Key, string> {
  const taken = tables.flatMap(({ name, columns }) => [name, ...columns.map((column) => column.name)]);
  const free = (name: string): string => (named(taken, name, String)[0] ? free(`${name} 2`) : name);
  return Object.fromEntries(keys.map((key) => [key, free(key.replace(/[A-Z]/g, " $&").toLowerCase())])) as Record<
    Key,
    string
  >;
}

/** The figures of a result's first row, by the keys of `names`, with the two counts behind a rate. */
export function figuresIn<Key extends string>(
  computed: Pick<Computed, "columns" | "rows">,
  names: Record<Key, string>,
): Partial<Record<Key | "matching" | "total", number>> {
  const [row = {}] = recordsOf(computed);
  const all = Object.entries<string>({ ...names, matching: "matching", total: "total" });
  return Object.fromEntries(
    all.flatMap(([key, name]) => (typeof row[name] === "number" ? [[key, row[name]]] : [])),
  ) as never;
}

/** Categories come largest first in this measure. Periods, bins and ordered labels keep their own order. */
export function rankedBy(
  schema: DatasetSchema,
  { table, groupBy = [], grain, limit }: Breakdown & { grain?: string },
  measure: number,
): Pick<Plan, "sort" | "limit"> {
  const [only, another] = groupBy;
  const sort = [{ measure, desc: true }];
  if (limit && (only || grain)) return { sort, limit };
  if (!only || another || grain) return {};
  return isOrdered(bindGroup(bindScope({ ...schema, within: undefined }, { table }), only)) ? {} : { sort };
}

/** The plan's notes, but for those on its own chart, and those that take a calendar's column for the user's. */
export function notesKept({ notes }: Computed): Message[] {
  return notes.filter(({ code }) => !/^(chart-|period-from-data|last-period-unfinished|grouped-by-item)/.test(code));
}

/** The groups of a result with only these of its figures. */
function narrowedTo(
  { columns, rows, rowCount }: Pick<Computed, "columns" | "rows" | "rowCount">,
  figures: string[],
): Shape {
  const kept = [
    ...columns.filter(({ group }) => group !== undefined),
    ...figures.flatMap((figure) => columns.filter(({ name }) => name === figure)),
  ];
  const places = kept.map((column) => columns.indexOf(column));
  return { columns: kept, rows: rows.map((row) => places.map((at) => row[at] ?? null)), rowCount };
}

/** How the groups compare in the first of `figures`, and a chart of them all. The other columns are only read. */
export function comparison(
  computed: Computed,
  figures: string[],
  wish: Plan["chart"] = {},
  called?: Message,
): Pick<Computed, "summary" | "chart" | "chartData" | "notes"> {
  const { columns, rows, rowCount, plan } = computed;
  if (rows.length === 0 || columns[0]?.group === undefined)
    return { summary: [], chart: null, chartData: undefined, notes: [] };
  const lead = narrowedTo(computed, figures.slice(0, 1));
  // A heading has a capital, which a sentence has no use for.
  const worded = lead.columns.map((column) => ({
    ...column,
    label: (column.group === undefined && called) || (column.label?.params as { of?: Message } | undefined)?.of,
  }));
  const shape = { ...lead, columns: worded };
  const [order] = plan?.sort ?? [];
  const by = shape.columns.at(-1);
  const sorted = plan?.limit && by ? { by, desc: order?.desc ?? true, cut: true } : undefined;
  const chart = chooseChart(narrowedTo(computed, figures), wish);
  const drawn = chart ? fitChart(chart, columns, rows) : rows;
  return {
    summary: describeRows({ ...shape, sorted }),
    chart,
    chartData: drawn === rows ? undefined : { columns, rows: drawn },
    notes: chart && drawn.length < rowCount ? [msg("chart-shows-part", { shown: drawn.length, rows: rowCount })] : [],
  };
}

/** The analysis's own word that a phrase is made of, as the value "Active" is of "active". */
export function cueIn({ cues }: Heard, { start, text }: Phrase): string | undefined {
  return cues.find(
    (cue) => cue.cue !== "filler" && cue.start <= start && start + text.length <= cue.start + cue.text.length,
  )?.cue;
}

/** The stored values that are spelled as the analysis's own words. The data then has its own idea of "new" or "active". */
export function valuesLikeCues(heard: Heard): Heard["filters"] {
  return heard.filters.filter((one) => one.filters[0]?.op === "eq" && cueIn(heard, one));
}

export function asksForList({ question, rankings, measures }: Heard): boolean {
  const asks = /^\W*(who|which|list|name|show( me)? (all|the names))\b|名单|列出|哪些|谁/i.test(question);
  return asks && !rankings[0] && !measures[0];
}

/** The groups, conditions and ranking of a question, but for the analysis's own words and its `own` columns. */
export function breakdownOf(heard: Heard, own: (string | undefined)[] = []): Made<Breakdown> {
  const ranks = heard.rankings.filter(({ limit, desc, measure }) => !measure && (desc || !limit));
  const columns = ownColumns(heard).filter((one) => !isAmount(one));
  const echoes = [...columns, ...heard.filters].filter((one) => cueIn(heard, one));
  const groups = columns.filter(
    (one) =>
      (one.grouped || (ranks[0] && one.role === "category")) && !own.includes(one.column) && !echoes.includes(one),
  );
  const conditions = heard.filters.filter((one) => one.table === heard.table && !echoes.includes(one));
  const value = {
    table: heard.table,
    groupBy: groups.map(({ column }) => ({ column })),
    filters: conditions.flatMap(({ filters }) => filters),
    limit: groups[0] && ranks.find(({ limit }) => limit)?.limit,
  };
  // The sentence names both the highest and the lowest.
  const answered =
    groups[0] || heard.grains.some(({ grouped }) => grouped) ? ranks.filter(({ limit }) => groups[0] || !limit) : [];
  return { value, used: [...groups, ...conditions, ...echoes, ...answered] };
}

/** A call in plain words, as the option of a choice. */
export function describeCall(of: Message, call: Breakdown & { grain?: string; period?: string; to?: string }): Message {
  const { groupBy = [], filters, grain, period, to } = call;
  return msg("analysis-reading", {
    of,
    grain,
    period,
    to,
    by: groupBy.map(describeGroup),
    where: describeFilters(filters),
  });
}
