import { quoteName } from "@/lib/engines/sql-text";
import { describeListing } from "@/lib/present/describe";
import { msg } from "@/lib/present/messages";
import { type Computed, PAGE_ROWS } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import type { BoundPlan } from "../bind-plan";
import type { Population } from "../filters/population";
import { fieldOutput, type Output } from "../grouping/groups";
import { exactProfileOf } from "../scope/field";
import { uniqueNamer } from "../scope/names";
import { drawResult, scatterSummary } from "./drawing";
import { lookUp } from "./look-up";
import { fetchPage, type Selection, type Term, termOf } from "./selection";

const MANY_ROWS = 100_000;

/** File order where there is one; in a warehouse, any order that is the same each time. */
function steadyOrder({ scope, sort, plan, per }: BoundPlan, outputs: Output[]): Term[] {
  const { dialect, table, joins, filters } = scope;
  const { rowPosition } = dialect;
  const shadowed = table.columns.some(({ name }) => name.toLowerCase() === rowPosition);
  const ranks = sort.length > 0 || per !== undefined || plan.nth !== undefined;
  const scans =
    joins.size === 0 &&
    !filters.some(({ field, filter }) => filter.result || filter.aggregate || scope.childKey(field));
  // A plain scan of a file is in order already, and a first page of a warehouse table needs none.
  if (!ranks && (rowPosition ? scans : (plan.limit ?? Infinity) <= PAGE_ROWS)) return [];
  return rowPosition && !shadowed
    ? [{ sql: `${quoteName(table.name)}.${rowPosition}` }]
    : outputs.map((output) => termOf(output, dialect));
}

/** Ranking millions of rows takes seconds; finding the value that the last place must reach takes one scan. */
function contenders(
  { scope, listed, sort: [first], plan: { limit, nth: place }, per }: BoundPlan,
  population: Population,
  conditions: string[],
): string | undefined {
  const field = listed[first?.index ?? -1];
  if (!first || !field || !limit || place || limit > PAGE_ROWS || scope.table.rowCount < MANY_ROWS) return undefined;
  const nth = scope.dialect.nthValue?.(field.sql, limit, first.desc);
  if (!nth) return undefined;
  const groupBy = per === undefined ? "" : ` group by ${listed[per]?.sql}`;
  const edges = `select ${nth} as edge ${population.source(...conditions)}${groupBy}`;
  const [sign, lowest] = first.desc ? [">=", "min"] : ["<=", "max"];
  return population.source(...conditions, `${field.sql} ${sign} (select ${lowest}(edge) from (${edges}) as edges)`);
}

/** A plan with no groups or measures. */
export async function listRows(bound: BoundPlan, population: Population, context: RunContext): Promise<Computed> {
  const { scope, listed, sort, plan } = bound;
  const { dialect, table } = scope;
  const unique = uniqueNamer();
  const outputs = listed
    .map((field) => fieldOutput(field))
    .map(({ sql, column }) => ({ sql, column: { ...column, name: unique(column.name) } }));
  const term = (index = -1, desc = false): Term[] =>
    outputs.slice(index, index + 1).map((output) => termOf(output, dialect, desc));
  const ranked = plan.limit ? listed[sort[0]?.index ?? -1] : undefined;
  // Blanks all tie, so a ranking that reached them would list every one.
  const unranked = ranked && exactProfileOf(context.dataset, ranked)?.blanks !== 0 ? ranked : undefined;
  const conditions = unranked ? [`${unranked.sql} is not null`] : [];
  const source = population.source(...conditions);
  const fileRows = scope.schema.kind === "duckdb" ? table.rowCount : undefined;
  const selection: Selection = {
    outputs,
    source,
    rankBy: sort.flatMap(({ index, desc }) => term(index, desc)),
    thenBy: steadyOrder(bound, outputs),
    limit: plan.limit,
    nth: plan.nth !== undefined,
    per: term(bound.per)[0],
    contenders: contenders(bound, population, conditions),
    count: async () =>
      (population.where ? undefined : fileRows) ?? Number((await lookUp(context, `select count(*) ${source}`))[0]?.[0]),
  };
  const { rows, rowCount, sqlOf, notes } = await fetchPage(selection, [], PAGE_ROWS, context);
  const sql = sqlOf(selection);

  const columns = outputs.map(({ column }) => column);
  const [first] = sort;
  const by = first && columns[first.index];
  const shape = {
    columns,
    rows,
    rowCount,
    listing: true,
    sorted: by && { by, desc: first.desc, cut: !!plan.limit, nth: plan.nth, within: columns[bound.per ?? -1] },
  };
  const wish = { ...plan.chart, color: columns[bound.color ?? -1]?.name, facet: columns[bound.facet ?? -1]?.name };
  const drawing = await drawResult(shape, sql, context, wish);
  const complete = !plan.limit || (rowCount < plan.limit && !unranked && !plan.nth && bound.per === undefined);
  const total = msg("says-row-count", { rows: rowCount, where: population.where, table: table.name, of: fileRows });
  const wording = population.wording(complete ? rowCount : undefined);
  const trend =
    complete && drawing.chart?.kind === "scatter"
      ? await scatterSummary(drawing.chart, shape, sql, wording, context)
      : undefined;
  const warnings = [
    ...(unranked?.origin ? [msg("blanks-not-ranked", { column: unranked.name })] : []),
    ...(rowCount === 0 ? await population.emptyNotes() : []),
  ];
  return {
    ...drawing,
    columns,
    rows,
    rowCount,
    sql,
    summary: trend ?? describeListing(shape, wording, complete ? total : undefined),
    notes: [...warnings, ...notes, ...drawing.notes],
  };
}
