import type { Cell } from "@/lib/engines/engine";
import { type Message, msg } from "@/lib/present/messages";
import type { Field } from "@/lib/query/bind/field";
import type { BoundFilter } from "@/lib/query/bind/filter";
import type { ComputedColumn } from "@/lib/results/result";
import { anyOf, choose, type Expr } from "@/lib/tree/expr";
import { conditionOf } from "../study/outcome";
import { fieldColumn } from "../study/present";
import { cannotTell, type Study } from "../study/study";

export const MOST_GROUPS = 100;

/** How rows are sorted into the groups to compare. */
export type Grouping = {
  key: Expr;
  where: Expr[];
  column: ComputedColumn;
  /** The cell that a key stands for. */
  cellOf(key: Cell | undefined): Cell;
  /** Whether the call listed the groups, and so set their order. */
  listed: boolean;
  notes: Message[];
};

/** Every value of the column, or those that `picks` name. On a date column a pick is a period. */
export async function groupingOf(study: Study, by: Field, picks: BoundFilter[]): Promise<Grouping> {
  const column = fieldColumn(by);
  if (picks.length === 0) return { key: by, where: [], column, cellOf: (key = null) => key, listed: false, notes: [] };
  const conditions = await Promise.all(picks.map((pick) => conditionOf(study, pick)));
  const tests = conditions.map(({ test }) => test);
  const labels = conditions.map(({ spellings }, at) => spellings?.[0] ?? String(picks[at]?.filter.value));
  return {
    key: choose(tests.map((test, at) => [test, at])),
    where: [anyOf(tests)],
    column: { name: by.name, type: "text" },
    cellOf: (key) => labels[Number(key)] ?? null,
    listed: true,
    notes: conditions.flatMap(({ notes = [] }) => notes),
  };
}

export function checkGroupCount(count: number, { column }: Grouping): void {
  if (count > MOST_GROUPS) throw cannotTell(msg("compare-too-many", { by: column.name, most: MOST_GROUPS }));
}
