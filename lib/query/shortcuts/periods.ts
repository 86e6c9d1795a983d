import { call, type Expr, literal } from "@/lib/tree/expr";
import { type Aggregate, columnsOf, type Def, define, derive, type Rel } from "@/lib/tree/rel";

/** A key as the parts of a date to group by, and the key again from those. */
function inParts(key: Def): { parts: Def[]; whole?: Def } {
  const [start] = key.expr.kind === "call" && key.expr.fn === "to_date" ? key.expr.args : [];
  if (start?.kind !== "call" || start.fn !== "truncate") return { parts: [key] };
  const [time, unit] = [start.args[0] as Expr, start.unit];
  if (unit !== "year" && unit !== "quarter" && unit !== "month") return { parts: [key] };
  const [year, within] = [define(call("year", time)), define(call(unit, time))];
  const month = {
    year: literal(1),
    quarter: call("subtract", call("multiply", within.column, 3), 2),
    month: within.column,
  }[unit];
  return {
    parts: unit === "year" ? [year] : [year, within],
    whole: { column: key.column, expr: call("make_date", year.column, month, 1) },
  };
}

/** DuckDB looks a date's year and month up in a table, but works out the start of its period: three times the time. */
export function byDateParts(groups: Aggregate): Rel {
  const split = groups.keys.map(inParts);
  const keys = split.flatMap(({ parts }) => parts);
  return derive(
    { ...groups, keys, columns: columnsOf([...keys, ...groups.values]) },
    split.flatMap(({ whole }) => whole ?? []),
  );
}
