import { appError, badInput } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import type { Dialect } from "@/lib/engines/dialect";
import type { Cell } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import type { Filter } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import type { ComputedColumn, StoredResult } from "@/lib/results/result";
import { keySql } from "../grouping/group-keys";
import { type Field, literal } from "../scope/field";
import { named } from "../scope/names";
import { inSql, isComparison, isNegative, type Resolve, valuesWording } from "./condition";
import { plainCondition } from "./plain";
import { fixedTimeCondition } from "./time";

/** The result's column that holds values of `field`: by its source or name, or as the only one that could. */
function columnFor({ columns }: StoredResult, field: Field, bound: boolean): ComputedColumn {
  const kind = (column: Pick<Field, "type">): string => (isNumeric(column) ? "number" : column.type.slice(0, 4));
  const fitting = columns.filter((column) => (column.grain ? isTemporal(field) : kind(column) === kind(field)));
  const keys = fitting.filter(({ fn }) => !fn);
  const wanted = field.origin?.column ?? field.name;
  const [column] = [
    ...named(keys, wanted, ({ source, name }) => source ?? name),
    ...(bound || keys.length === 0 ? fitting.filter(({ source }) => source === wanted) : []),
    ...(keys.length === 1 ? keys : []),
  ];
  if (column) return column;
  throw appError(422, msg("earlier-lacks-column", { column: field.name }));
}

/** A filter whose values are those of an earlier result. */
export function bindEarlierFilter(field: Field, { op, top }: Filter, id: string, dialect: Dialect): Resolve {
  const listed = ["eq", "ne", "in", "not_in", "period"].includes(op);
  if (!listed && !isComparison(op)) throw badInput(msg("op-takes-no-such", { op, argument: "result" }));
  return async (context) => {
    const result = await context.earlierResult(id);
    const column = columnFor(result, field, !listed);
    const at = result.columns.indexOf(column);
    const cells = unique(result.rows.slice(0, top).map((row): Cell => row[at] ?? null));
    const values = cells.filter((cell) => cell !== null);
    if (!listed) {
      if (values.length !== 1) throw appError(422, msg("earlier-not-one-value", { count: values.length }));
      return (isTemporal(field) ? fixedTimeCondition : plainCondition)(field, op, values);
    }

    const partial = Math.min(top ?? result.rowCount, result.rowCount) > result.rows.length;
    // Only SQL that we wrote may run inside ours, and only on the data that gave the result.
    if (partial && (!result.plan || result.dataVersion !== context.dataset.version)) {
      throw appError(422, msg("earlier-too-long", { rows: result.rows.length }));
    }
    const name = quoteName(column.name);
    const earlier = `(select * from (${result.sql}) as whole${top ? ` limit ${top}` : ""}) as earlier`;
    const sql = (subject: string): string => {
      const key = keySql({ ...field, sql: subject }, column, dialect);
      const literals = values.map((value) => literal(value, column.type));
      const among = partial
        ? `${key} in (select ${name} from ${earlier} where ${name} is not null)`
        : inSql(key, literals);
      const blank = partial ? `exists (select 1 from ${earlier} where ${name} is null)` : String(cells.includes(null));
      const test = `case when ${subject} is null then ${blank} else ${among} end`;
      if (isNegative(op)) return `not (${test})`;
      return blank === "false" ? among : test;
    };
    const wording =
      partial || cells.length === 0 || cells.length > 5
        ? msg("filter-earlier", { column: field.name, negative: isNegative(op) })
        : valuesWording(field, isNegative(op) ? "not_in" : "in", cells, column);
    return { sql, wording };
  };
}
