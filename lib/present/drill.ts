import { uniqueByContent } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { fromClauses, toClauses } from "@/lib/plan/edits";
import type { Cut, Filter, Group, Plan } from "@/lib/plan/plan";
import type { ResultColumn } from "@/lib/results/result";

/**
 * A figure of a result. In a chart of plain rows, `identity` lists the columns that tell its mark from the others.
 * For a total, `keys` is how many of the leading columns still say which rows it is of: none, or one for a subtotal.
 */
export type Figure = { columns: ResultColumn[]; row: Cell[]; column: number; identity?: number[]; keys?: number };

export function keyFilter(column: string, cell: Cell, { grain, fiscalStart, binWidth, tails }: Cut): Filter {
  const key = { grain, fiscalStart, binWidth, tails };
  return cell === null ? { column, op: "blank", key } : { column, op: "eq", value: cell, key };
}

/** The filters that single out a figure's rows: its own value for a key, and every key of its row for a measure. */
export function keysOf(plan: Plan, { columns, row, column, identity, keys: kept }: Figure): Filter[] {
  const clicked = columns[column];
  const measured = clicked?.measure !== undefined;
  const keys = columns.flatMap((each, at) => {
    const wanted = measured ? each.group !== undefined : (identity ?? [column]).includes(at);
    // A yes/no answer and its counts stand for no column of the table.
    if (!wanted || at >= (kept ?? Infinity) || (plan.measures?.length && each.group === undefined)) return [];
    return keyFilter(plan.groupBy?.[each.group ?? -1]?.column ?? each.name, row[at] ?? null, each);
  });
  const pivot = clicked?.pivot;
  return pivot && plan.pivot ? [...keys, keyFilter(plan.pivot, pivot.value, pivot)] : keys;
}

export function withClauses(plan: Plan, clauses: Filter[][]): Plan {
  return { ...plan, filters: fromClauses(uniqueByContent([...toClauses(plan.filters ?? []), ...clauses])) };
}

export function keepOnly(plan: Plan, keys: Filter[]): Plan {
  return withClauses(plan, toClauses(keys));
}

/** Leaves out the rows that match every key, so a row stays if it differs in any. */
export function exclude(plan: Plan, keys: Filter[]): Plan {
  return withClauses(plan, [keys.map((key) => ({ ...key, op: key.op === "blank" ? "not_blank" : "ne" }))]);
}

/** The rows that a plan is computed from, as a plan that lists them. */
export function population({ steps, table, clean, join, calculated, filters, allRows }: Plan): Plan {
  return { steps, table, clean, join, calculated, filters, allRows };
}

/** The figure's measure for its rows alone, split by another column. A formula keeps the measures that it may name. */
export function breakDown(plan: Plan, figure: Figure, by: Group): Plan {
  const index = figure.columns[figure.column]?.measure;
  const named = plan.measures?.[index ?? -1]?.formula;
  const measures = plan.measures?.filter((_, at) => index === undefined || at === index || (named && at < index));
  return {
    ...keepOnly(population(plan), keysOf(plan, figure)),
    groupBy: [by],
    measures: measures?.map(({ show: _show, window: _window, ...measure }) => measure),
  };
}
