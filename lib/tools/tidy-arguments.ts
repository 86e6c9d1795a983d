import { type Fields, isFields, tidyPlan, tidyPlanItem } from "./tidy-plan";

/** Other spellings of a field's choices. */
const SPELLINGS: Record<string, Record<string, string>> = {
  op: { "=": "eq", "==": "eq", "!=": "ne", "<>": "ne", neq: "ne", ">": "gt", ">=": "gte", "<": "lt", "<=": "lte" },
  fn: { mean: "avg", average: "avg", std: "stddev", distinct_count: "count_distinct" },
  grain: {},
};
const LISTS = [
  "filters",
  "groupBy",
  "measures",
  "sort",
  "having",
  "select",
  "calculated",
  "values",
  "steps",
  "join",
  "on",
  "clean",
];
/** A plan holds steps, which hold measures, which hold filters, which hold a key. */
const DEEPEST = 4;

function tidySort({ direction, order, ...term }: Fields): Fields {
  const way = direction ?? order;
  const [, prefix] = String(way).match(/^(asc|desc)(ending)?$/i) ?? [];
  const named = typeof term.measure === "string" && term.column === undefined;
  return {
    ...term,
    ...(typeof term.column === "number" && term.measure === undefined && { measure: term.column, column: undefined }),
    ...(named && { column: term.measure, measure: undefined }),
    ...(way !== undefined && (prefix ? { desc: prefix.toLowerCase() === "desc" } : { direction: way })),
  };
}

function tidyItem(list: string, item: unknown, depth: number): unknown {
  if (typeof item === "string" && (list === "groupBy" || list === "sort")) return { column: item };
  if (typeof item === "string" && list === "on") {
    const [left, right = left] = item.split(/\s+=\s+/);
    return { left, right };
  }
  if (!isFields(item)) return item;
  const fields = tidyFields(item, depth);
  if (list === "sort") return tidySort(fields);
  if (list === "clean") return typeof fields.as === "string" ? { ...fields, as: [fields.as] } : fields;
  if (list === "steps") return tidyPlan(fields);
  const { value, ...filter } = fields;
  return list === "filters" && Array.isArray(value) ? { values: value, ...filter } : tidyPlanItem(list, fields);
}

function tidyValue(key: string, value: unknown, depth: number): unknown {
  if (key === "editOf") return value;
  if (LISTS.includes(key)) return [value].flat().map((item) => tidyItem(key, item, depth));
  if (isFields(value)) return tidyFields(value, depth);
  if (typeof value !== "string" || !Object.hasOwn(SPELLINGS, key)) return value;
  const word = value.toLowerCase();
  return new Map(Object.entries(SPELLINGS[key] ?? {})).get(word) ?? word;
}

function tidyFields(fields: Fields, depth: number): Fields {
  if (depth > DEEPEST) return fields;
  // Empty text is a value to compare with, and anywhere else a field that was meant to be left out.
  const given = Object.entries(fields).filter(([key, value]) => value != null && (value !== "" || key === "value"));
  return Object.fromEntries(given.map(([key, value]) => [key, tidyValue(key, value, depth + 1)]));
}

/** Mends the slips in a model's arguments that have only one reading. The tool's schema judges the rest. */
export function tidyArguments(args: unknown): unknown {
  return isFields(args) ? tidyPlan(tidyFields(args, 0)) : args;
}
