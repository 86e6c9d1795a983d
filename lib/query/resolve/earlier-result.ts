import { appError, badInput } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { isComparison, isNegative, OPERATORS } from "@/lib/plan/operators";
import type { Filter } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import type { ComputedColumn, StoredResult } from "@/lib/results/result";
import {
  among,
  type Column,
  call,
  choose,
  countRows,
  type Expr,
  isBlank,
  literal,
  column as newColumn,
  notBlank,
} from "@/lib/tree/expr";
import { isIn, limit, scalar, select, summarise, where } from "@/lib/tree/rel";
import { cutOf } from "@/lib/tree/time";
import { plainCondition, type Resolve, valuesWording } from "../bind/condition";
import type { Field } from "../bind/field";
import { named } from "../bind/names";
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

/** Whether `key` is in a column of all the result's rows, and whether a blank is. */
function inWhole(
  { sql, sandboxed, columns }: StoredResult,
  at: number,
  top: number | undefined,
  key: Expr,
): [Expr, Expr] {
  const own = columns.map((one) => newColumn(one.name, one));
  const rows = limit({ kind: "sql", text: sql, tables: [], trusted: !sandboxed, columns: own }, top);
  const value = own[at] as Column;
  const blanks = scalar(summarise(rows, [], [countRows(isBlank(value))]));
  return [isIn(key, select(where(rows, notBlank(value)), [value])), call("gt", blanks, 0)];
}

/** A filter whose values are those of an earlier result. */
export function bindEarlierFilter(field: Field, { op, top }: Filter, id: string): Resolve {
  const listed = ["equality", "period"].includes(OPERATORS[op].kind);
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
    // A plan's SQL can run inside ours, but only on the data that gave the result.
    if (partial && (!result.plan || result.dataVersion !== context.dataset.version)) {
      throw appError(422, msg("earlier-too-long", { rows: result.rows.length }));
    }
    const key = cutOf(field, column);
    const [inList, blank] = partial
      ? inWhole(result, at, top, key)
      : [
          among(
            key,
            values.map((value) => literal(value, column.type)),
          ),
          literal(cells.includes(null)),
        ];
    const test = choose([[isBlank(field), blank]], inList);
    const wording =
      partial || cells.length === 0 || cells.length > 5
        ? msg("filter-earlier", { column: field.name, negative: isNegative(op) })
        : valuesWording(field, isNegative(op) ? "not_in" : "in", cells, column);
    if (isNegative(op)) return { wording, test: call("not", test) };
    return { wording, test: partial || cells.includes(null) ? test : inList };
  };
}
