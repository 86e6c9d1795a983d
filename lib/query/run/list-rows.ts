import { uniqueNamer } from "@/lib/base/free-name";
import { namesIdentifier, namesName } from "@/lib/present/column-kind";
import { describeListing } from "@/lib/present/describe";
import { msg } from "@/lib/present/messages";
import { type Computed, PAGE_ROWS } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import type { BoundPlan } from "../bind-plan";
import type { Population } from "../filters/population";
import { fieldOutput, type Output } from "../grouping/groups";
import { exactProfileOf, type Field, profileOf } from "../scope/field";
import { positionSql } from "../scope/scope";
import { drawResult, scatterSummary, wishOf } from "./drawing";
import { lookUp } from "./look-up";
import { fetchPage, type Selection, type Term, termOf } from "./selection";

const MANY_ROWS = 100_000;

/** File order where there is one; in a warehouse, any order that is the same each time. */
function steadyOrder({ scope, sort, plan, per }: BoundPlan, outputs: Output[]): Term[] {
  const { dialect, joins, filters } = scope;
  const ranks = sort.length > 0 || per !== undefined || plan.nth !== undefined;
  const scans =
    joins.size === 0 &&
    !filters.some(({ field, filter }) => filter.result || filter.aggregate || scope.childKey(field));
  // A plain scan of a file is in order already, and a first page of a warehouse table needs none.
  if (!ranks && (dialect.rowPosition ? scans : (plan.limit ?? Infinity) <= PAGE_ROWS)) return [];
  const position = positionSql(scope);
  return position ? [{ sql: position }] : outputs.map((output) => termOf(output, dialect));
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

/** The column that best tells the listed rows apart: a name, else the text or identifier with the most values. */
function namingIndex({ listed, sort, per, color, facet, scope }: BoundPlan, { dataset }: RunContext): number {
  const merit = (field: Field, at: number): number => {
    if ([sort[0]?.index, per, color, facet].includes(at)) return 0;
    // Nearly unique is as good as unique, so that of several such columns the first is taken.
    const values = Math.min(profileOf(dataset, field)?.distinct ?? 1, scope.table.rowCount / 2);
    if (field.type === "text" && !namesIdentifier(field.name)) return namesName(field.name) ? Infinity : values;
    return namesIdentifier(field.name) ? values / 4 : 0;
  };
  const merits = listed.map(merit);
  const best = Math.max(...merits);
  return best > 0 ? merits.indexOf(best) : -1;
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
    naming: columns[namingIndex(bound, context)],
    sorted: by && { by, desc: first.desc, cut: !!plan.limit, nth: plan.nth, within: columns[bound.per ?? -1] },
  };
  const drawing = await drawResult(shape, sql, context, wishOf(bound, columns));
  const complete = !plan.limit || (rowCount < plan.limit && !unranked && !plan.nth && bound.per === undefined);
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
    summary: trend ?? describeListing(shape, wording, complete ? population.counted(rowCount) : undefined),
    notes: [...warnings, ...notes, ...drawing.notes],
  };
}
