import { namesIdentifier, namesName } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { type Field, profileOf } from "@/lib/query/bind/field";
import type { BoundPlan } from "@/lib/query/bind/plan";
import type { RunContext } from "@/lib/query/context";
import { selectionOf } from "@/lib/query/lower/plan";
import type { Resolved } from "@/lib/query/resolve/plan";
import { lookUpRow } from "@/lib/query/run";
import { PAGE_ROWS } from "@/lib/results/result";
import { countRows } from "@/lib/tree/expr";
import { describeDerived, describeListing } from "./describe";
import type { Draft } from "./draft";
import { drawResult, scatterSummary, wishOf } from "./drawing";
import { fetchPage } from "./page";
import { countedRows, populationOf, tellingOf } from "./population";
import { answerStatement } from "./statement";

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
export async function answerListing(resolved: Resolved, context: RunContext): Promise<Draft> {
  const { bound, population, ranksBlanks } = resolved;
  const { listed, columns, sort, plan } = bound;
  const selection = selectionOf(resolved);
  const count = async (): Promise<number> =>
    population.size ?? Number((await lookUpRow(context, selection.rel, [countRows()]))[0]);
  const { rows, rowCount, whole, notes } = await fetchPage(selection, { most: PAGE_ROWS, count }, context);

  const [first] = sort;
  const by = first && columns[first.index];
  const unranked = ranksBlanks && first ? listed[first.index] : undefined;
  const shape = {
    columns,
    rows,
    rowCount,
    listing: true,
    naming: columns[namingIndex(bound, context)],
    sorted: by && {
      by,
      desc: first.desc,
      cut: !!plan.limit,
      nth: plan.nth,
      within: bound.per === undefined ? undefined : columns[bound.per],
    },
  };
  const outline = bound.scope.joins.length === 0 && bound.scope.base.derived?.outline;
  if (outline) {
    const partial = outline.partial || !!plan.limit || bound.scope.filters.length > 0;
    const wish = wishOf(bound, columns);
    const said = await answerStatement(
      { columns, rows, rowCount, sorted: shape.sorted },
      whole,
      { ...outline, partial },
      wish,
      context,
    );
    return { ...said, rows, rowCount, whole, notes: [...notes, ...said.notes] };
  }
  const drawing = await drawResult(shape, whole, context, wishOf(bound, columns));
  const complete = !plan.limit || (rowCount < plan.limit && !unranked && !plan.nth && bound.per === undefined);
  const telling = tellingOf(resolved);
  const counted = complete ? countedRows(resolved, rowCount) : undefined;
  const { base, joins, filters } = bound.scope;
  const computed = plan.calculated?.map(({ name }) => name) ?? [];
  const isDerived =
    columns.some(({ fn }) => fn) ||
    (base.derived && !base.derived.noun) ||
    (joins.some(({ right }) => right) && computed.length > 0);
  // Figures that only serve to pick the rows are no part of the answer.
  const figures =
    isDerived && filters.length < 2 && !filters[0]?.filter.key
      ? describeDerived({ ...shape, partial: filters.length > 0 && !telling.setting }, computed, telling)
      : [];
  const described = figures.length > 0 ? [...(counted && !telling.setting ? [counted] : []), ...figures] : undefined;
  const trend =
    complete && drawing.chart?.kind === "scatter"
      ? await scatterSummary(drawing.chart, shape, whole, context)
      : undefined;
  const warnings = [
    ...(unranked?.stored ? [msg("blanks-not-ranked", { column: unranked.name })] : []),
    ...(rowCount === 0 ? await population.emptyNotes() : []),
  ];
  return {
    ...drawing,
    columns,
    rows,
    rowCount,
    whole,
    summary: trend ?? described ?? describeListing(shape, telling, counted),
    population: populationOf(resolved, context, complete ? rowCount : undefined),
    notes: [...warnings, ...notes, ...drawing.notes],
  };
}
