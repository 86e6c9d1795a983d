import { isAppError } from "@/lib/base/errors";
import { type StoredDataset, schemaOf, type TableSchema } from "@/lib/datasets/dataset";
import type { Cell } from "@/lib/engines/engine";
import type { Group, Plan } from "@/lib/plan/plan";
import type { Chart, Result, ResultColumn } from "@/lib/results/result";
import { reproduces } from "../reproduces";
import type { SideQuery } from "../side-query";
import { groupingOf, type Population, personColumn, populationsOf } from "./populations";
import { cutsOf, type Rival, type Setting, safeGroups, Unchecked } from "./safe-groups";
import { keyText } from "./suppress";

/** The notes that neither count nor name any rows. */
const HARMLESS_NOTES = [
  "default-filter-applied",
  "actuals-only",
  "period-cut",
  "last-period-unfinished",
  "first-period-partial",
  "percentile-approximate",
  "sum-of-percentages",
  "tile-first-rows",
];
const OF_ITS_OWN_GROUP: ResultColumn["derived"][] = [undefined, "matching", "total"];
/** The others draw parts of a whole, which would be wrong with some parts missing. */
const TAKES_GAPS: Chart["kind"][] = ["bar", "line", "histogram", "heatmap", "combo", "map", "table"];

/** `hid` says that something was taken out. */
export type Protected = { result: Result; hid: boolean };
type Board = { fewest: number; plans: Plan[]; dataset: StoredDataset; query: SideQuery };

function tableFor({ table }: Plan, { tables }: StoredDataset): TableSchema | undefined {
  return tables.length === 1 ? tables[0] : tables.find(({ name }) => name === table);
}

function rivalsOf(plan: Plan, table: TableSchema, dataset: StoredDataset): Rival[] {
  const populations = tableFor(plan, dataset) === table ? populationsOf(plan, table, schemaOf(dataset)) : undefined;
  return (populations ?? []).flat().map(({ filters }) => ({
    filters: cutsOf(filters, table),
    groups: [...(plan.groupBy ?? []), ...filters.flatMap((filter) => groupingOf(filter, table) ?? [])],
  }));
}

function chartWithGaps(chart: Chart | null, columns: ResultColumn[]): Chart | null {
  if (!chart?.y.every((y) => columns.some(({ name }) => name === y))) return null;
  const kind = chart.kind === "pie" || chart.kind === "pareto" ? "bar" : chart.kind;
  const layers = chart.layers?.filter((layer) => "y" in layer && columns.some(({ name }) => name === layer.y));
  return TAKES_GAPS.includes(kind) ? { ...chart, kind, layers, stacked: false, percent: false } : null;
}

async function withoutSmallGroups(
  result: Result,
  plan: Plan,
  populations: Population[][],
  setting: Setting,
): Promise<Protected | undefined> {
  const { columns } = result;
  const pivotAt = plan.groupBy?.findIndex(({ column }) => column === plan.pivot) ?? -1;
  // Bins are counted as they were cut, since their number alone would cut other rows otherwise.
  const groups = (plan.groupBy ?? []).map((group, at): Group => {
    const cut =
      at === pivotAt ? columns.find(({ pivot }) => pivot)?.pivot : columns.find((column) => column.group === at);
    return cut?.binWidth && !cut.tails ? { column: group.column, binWidth: cut.binWidth } : group;
  });
  let hid = false;
  /** Whether the column's figure in a row, or in the row of totals, may be shown. */
  async function checker({ measure = -1, pivot }: ResultColumn, ofTotals: boolean): Promise<(row: Cell[]) => boolean> {
    const places = [...groups.keys()].filter((at) => (at === pivotAt ? pivot : !ofTotals));
    const by = groups.filter((_, at) => places.includes(at));
    const verdicts: Map<string, boolean>[] = [];
    for (const population of populations[measure] ?? []) verdicts.push(await safeGroups(setting, population, by));
    hid ||= verdicts.some((verdict) => [...verdict.values()].includes(false));
    return (row) => {
      const key = keyText(
        places.map(
          (at) => (at === pivotAt ? pivot?.value : row[columns.findIndex(({ group }) => group === at)]) ?? null,
        ),
      );
      // A group that the count did not find is shown only where it has no figure.
      return verdicts.length > 0 && verdicts.every((verdict, at) => verdict.get(key) ?? at > 0);
    };
  }
  async function blanked(rows: Cell[][], ofTotals: boolean): Promise<Cell[][]> {
    const checks: ((row: Cell[]) => boolean)[] = [];
    for (const column of columns)
      checks.push(column.group === undefined ? await checker(column, ofTotals) : () => true);
    return rows.flatMap((row) => {
      const safe = checks.map((check) => check(row));
      hid ||= row.some((cell, at) => cell !== null && !safe[at]);
      return columns.some(({ group }, at) => group === undefined && safe[at])
        ? [row.map((cell, at) => (safe[at] ? cell : null))]
        : [];
    });
  }

  const rows = await blanked(result.rows, false);
  const [totals] = await blanked([result.totals ?? columns.map(({ group }) => (group === undefined ? 0 : null))], true);
  if (rows.length === 0) return undefined;
  // A change or a running total draws on other groups, even on some that a filter keeps out of sight.
  const looksBack = (plan.filters ?? []).some((filter) => groups.some(({ column }) => column === filter.column));
  const kept = columns.map(({ derived }, at) => {
    if (OF_ITS_OWN_GROUP.includes(derived)) return true;
    return derived === "share" ? !hid || (groups.length === 1 && (totals?.[at] ?? null) !== null) : !hid && !looksBack;
  });
  const notes = result.notes.filter(({ code }) => HARMLESS_NOTES.includes(code));
  const bare = { ...result, notes, sql: "", plan: undefined, call: { tool: "query", args: {} } };
  if (!hid && !kept.includes(false) && !result.chartData) return { result: bare, hid };

  const pick = <T>(all: T[]): T[] => all.filter((_, at) => kept[at]);
  const shown = pick(columns).map((column) => ({ ...column, whole: undefined }));
  const { id, datasetId, stale, sql, call } = bare;
  const chart = result.chartData ? null : chartWithGaps(result.chart, shown);
  const figures = {
    columns: shown,
    rows: rows.map(pick),
    rowCount: rows.length,
    totals: result.totals && totals && pick(totals),
  };
  return { result: { id, datasetId, stale, sql, call, notes, summary: "", chart, ...figures }, hid: true };
}

/**
 * A result with no figure of fewer than `fewest` people, nor one from which such a figure follows by subtraction from
 * the board's other `plans`. Undefined where nothing is left, or where that can't be made sure of.
 */
export async function protect(
  result: Result,
  { fewest, plans, dataset, query }: Board,
): Promise<Protected | undefined> {
  const { plan } = result;
  const schema = schemaOf(dataset);
  const table = plan && tableFor(plan, dataset);
  const populations = plan && table && populationsOf(plan, table, schema);
  if (!plan || !table || !populations) return undefined;
  const rivals = [plan, ...plans].flatMap((each) => rivalsOf(each, table, dataset));
  try {
    if (!(await reproduces(result, query))) return undefined;
    return await withoutSmallGroups(result, plan, populations, {
      table,
      fewest,
      rivals,
      query,
      person: personColumn(table, schema),
    });
  } catch (error) {
    if (error instanceof Unchecked || isAppError(error)) return undefined;
    throw error;
  }
}
