import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Plan } from "@/lib/plan/plan";
import { isNumeric } from "@/lib/present/column-kind";
import { fitting } from "./budget";

/**
 * Whole calls on the first table's own column names, as many as fit in `room` bytes. Without them a small model picks
 * a tool by its name, or fills in every argument of `query`.
 */
export function exampleLines({ tables: [table] }: DatasetSchema, room: number): string[] {
  const label = table?.columns.find(({ type }) => type === "text")?.name;
  const [y, x] =
    table?.columns
      .filter(isNumeric)
      .map(({ name }) => name)
      .reverse() ?? [];
  const examples: [question: string, plan: Plan][] = [];
  if (y && label) {
    examples.push(
      [`Average ${y} by ${label}`, { groupBy: [{ column: label }], measures: [{ fn: "avg", column: y }] }],
      [`Which ${label} has the highest ${y}?`, { select: [label], sort: [{ column: y, desc: true }], limit: 1 }],
    );
  }
  if (y) {
    const filters: Plan["filters"] = [{ column: y, op: "gt", value: 0 }];
    examples.push(
      [`How many have ${y} over 0?`, { filters, measures: [{ fn: "count" }] }],
      [`What is the lowest ${y}?`, { measures: [{ fn: "min", column: y }] }],
    );
  }
  if (label) examples.push([`List each ${label}`, { select: [label], distinct: true }]);
  if (x && y) examples.push([`Plot ${y} against ${x}`, { select: [x, y], chart: { kind: "scatter" } }]);
  const lines = examples.map(
    ([question, plan]) => `For "${question}" call ${JSON.stringify({ name: "query", arguments: plan })}`,
  );
  return fitting(lines, room);
}
