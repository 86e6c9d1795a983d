import type { DatasetSchema } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import type { Plan } from "@/lib/plan/plan";
import { isNumeric, namesIdentifier, namesPartOfYear, namesYear } from "@/lib/present/column-kind";

/**
 * Whole calls on the first table's own column names. Without them a small model picks a tool by its name, or
 * fills in every argument of `query`.
 */
export function exampleLines(schema: DatasetSchema): string[] {
  const [table] = schema.tables;
  const { key = [] } = rowFacts(schema, table?.name ?? "");
  const linked = schema.meanings.relations.flatMap(({ from, to }) => [from.column, to.column]);
  const keys = [...(key.length === 1 ? key : []), ...linked];
  const isLabel = (name: string): boolean =>
    keys.includes(name) || namesIdentifier(name) || namesYear(name) || namesPartOfYear(name);
  const texts = table?.columns.filter(({ type }) => type === "text") ?? [];
  const label = (texts.find(({ name }) => !isLabel(name)) ?? texts[0])?.name;
  const [y, x] =
    table?.columns
      .filter((column) => isNumeric(column) && !isLabel(column.name))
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
  return examples.map(
    ([question, plan]) => `For "${question}" call ${JSON.stringify({ name: "query", arguments: plan })}`,
  );
}
