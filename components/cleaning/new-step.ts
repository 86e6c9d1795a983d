import type { Text } from "@/components/ui/locale";
import type { ColumnSchema } from "@/lib/datasets/dataset";
import { inFormula } from "@/lib/plan/formula";
import type { CleanStep } from "@/lib/plan/plan";
import { isNumeric } from "@/lib/present/column-kind";
import type { cleaningText } from "./text";

export const OPS: CleanStep["op"][] = [
  ...(["merge", "replace", "fill", "split", "unlist", "extract", "bucket"] as const),
  ...(["dedupe", "drop", "formula", "lookup", "rename", "retype", "hide"] as const),
];

export function suits(op: CleanStep["op"], column: ColumnSchema): boolean {
  if (op === "bucket") return isNumeric(column);
  return column.type === "text" || !["merge", "split", "unlist", "extract"].includes(op);
}

/** A step as its form begins. Chosen from a column's menu, it is `about` that column. */
export function newStep(
  op: CleanStep["op"],
  own: ColumnSchema,
  about: boolean,
  t: Text<typeof cleaningText>,
): CleanStep {
  const column = own.name;
  switch (op) {
    case "dedupe":
      return { op, columns: about ? [column] : undefined };
    case "hide":
      return { op, columns: about ? [column] : [] };
    case "drop":
      return { op, filters: about ? [{ column, op: "blank" }] : [] };
    case "formula":
      return { op, formula: about ? inFormula(column) : undefined };
    case "split":
    case "unlist":
      return { op, column, separator: "," };
    case "extract":
      return { op, column, part: /mail|url|邮箱|网址/i.test(column) ? "domain" : "before" };
    case "bucket":
      return { op, column, buckets: [{ name: t.low }, { name: t.high }] };
    case "fill":
      return { op, column, value: "" };
    case "retype":
      return { op, column, type: own.type === "text" ? "number" : "text" };
    default:
      return { op, column };
  }
}

/** Whether the form has all that it asks for. What is wrong with it is for the server to say. */
export function isFilledIn(step: CleanStep): boolean {
  const { as = [], buckets = [], columns = [], filters = [], values = [], part } = step;
  const needs: Partial<Record<CleanStep["op"], unknown>> = {
    merge: step.spellings,
    fill: step.value !== "",
    replace: values.length + filters.length,
    split: step.separator,
    unlist: step.separator,
    extract: part === "domain" || part === "number" || step.value,
    bucket: buckets.every(
      ({ name, under, upTo }, at) => name && (at === buckets.length - 1 || (under ?? upTo) !== undefined),
    ),
    formula: as[0] && step.formula,
    rename: as[0],
    hide: columns[0] ?? step.column,
    drop: filters[0],
    lookup: step.from && columns[0],
  };
  return !(step.op in needs) || Boolean(needs[step.op]);
}
