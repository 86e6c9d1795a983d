import type { EngineKind } from "@/lib/engines/engine";
import { quoteName, quoteText } from "@/lib/engines/sql-text";
import type { Call, FunctionName, Template } from "@/lib/plan/functions";

/** What differs between engines. Users' text enters a query only through `name` and `text`. */
export type Dialect = {
  name(name: string): string;
  text(text: string): string;
  /** A sort term that puts blanks last. */
  term(sql: string, desc: boolean): string;
  limit(count: number, offset?: number): string;
  /** The functions that it doesn't spell as lib/plan/functions.ts does. */
  functions: Partial<Record<FunctionName, Template>>;
  /** Whether `percentile` is an estimate. */
  approximatePercentile?: boolean;
  /** Whether a subquery without a limit loses its order. */
  dropsInnerOrder?: boolean;
  /** The hidden column that holds a row's place in its file, where there is one. */
  rowPosition?: string;
};

const STANDARD = {
  name: quoteName,
  text: quoteText,
  term: (sql, desc) => (desc ? `${sql} desc nulls last` : sql),
  limit: (count, offset) => `${offset ? `offset ${offset} ` : ""}limit ${count}`,
} satisfies Partial<Dialect>;

const duckdb: Dialect = {
  ...STANDARD,
  rowPosition: "rowid",
  functions: {
    real: "$0",
    to_double: "cast($0 as double)",
    // Whole cents add exactly in a double, and finer amounts by a compensated sum. Both beat a cast to a decimal.
    exact_sum: ({ types: [x] }) =>
      Number(x?.scale) <= 2 ? "(sum(round($0 * 100))$over / 100)" : `round(fsum($0)$over, ${x?.scale})`,
    median: "median($0)$over",
    percentile: "quantile_cont($0, $1)$over",
    ...Object.fromEntries(
      ["year", "quarter", "month", "week", "day", "hour", "minute", "dayofyear", "isodow"].map((fn) => [
        fn,
        `${fn}($0)`,
      ]),
    ),
    days_between: "date_diff('day', $0, $1)",
  },
};

const INTEGER = (sql = ""): string => (/^-?\d+$/.test(sql) ? sql : `cast(${sql} as integer)`);

const postgres: Dialect = {
  ...STANDARD,
  functions: {
    sortable: '($0 collate "C")',
    exact_sum: ({ types: [x] }) => `round(sum(cast($0 as numeric))$over, ${x?.scale})`,
    // A double rounds half to even here.
    round: ({ args: [, digits = "0"] }) => `round(cast($0 as numeric), ${INTEGER(digits)})`,
    mod: "mod(cast($0 as numeric), nullif(cast($1 as numeric), 0))",
    like: "$0 like $1 escape ''",
    left: ({ args: [, count] }) => `left($0, ${INTEGER(count)})`,
    right: ({ args: [, count] }) => `right($0, ${INTEGER(count)})`,
    substr: ({ args: [, ...places] }) => `substr($0, ${places.map(INTEGER).join(", ")})`,
    lpad: ({ args: [, count] }) => `lpad($0, ${INTEGER(count)}, $2)`,
    split_part: ({ args: [, , place] }) => `split_part($0, $1, ${INTEGER(place)})`,
    make_date: ({ args }) => `make_date(${args.map(INTEGER).join(", ")})`,
    regexp_matches: "($0 ~ $1)",
    regexp_extract: ({ args: [, , group = "0"] }) =>
      `nullif((regexp_match($0, '(' || $1 || ')'))[${INTEGER(group)} + 1], '')`,
    read_number:
      "cast(substring(trim($0) from '^[-+]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][-+]?[0-9]{1,2})?$') as double precision)",
    read_datetime: "cast(substring(trim($0) from '^[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[T ][0-9:.]+)?$') as timestamp)",
  },
};

/** Where one blank argument would make the result blank, each argument falls back on the others. */
const ignoringBlanks =
  (name: string) =>
  ({ args }: Call): string =>
    args.length === 1 ? "$0" : `${name}(${args.map((_, at) => `coalesce($${at}, $0+)`).join(", ")})`;

const trino: Dialect = {
  ...STANDARD,
  approximatePercentile: true,
  dropsInnerOrder: true,
  functions: {
    real: "cast($0 as double)",
    // An exact one would gather every value of a group on one worker.
    percentile: "approx_percentile($0, $1)$over",
    isodow: "day_of_week($0)",
    days_between: "date_diff('day', cast($0 as date), cast($1 as date))",
    shift: ({ unit }) => `date_add('${unit}', cast($1 as bigint), $0)`,
    epoch: "date_diff('second', timestamp '1970-01-01 00:00:00', cast($0 as timestamp))",
    make_date:
      "date_add('day', cast($2 - 1 as bigint), date_add('month', cast(12 * ($0 - 1970) + $1 - 1 as bigint), date '1970-01-01'))",
    greatest: ignoringBlanks("greatest"),
    least: ignoringBlanks("least"),
    left: "substr($0, 1, cast($1 as bigint))",
    right: "substr($0, greatest(1, length($0) - cast($1 as bigint) + 1))",
    substr: ({ args: [, ...places] }) => `substr($0, ${places.map(INTEGER).join(", ")})`,
    split_part: "case when $0 is not null then coalesce(split_part($0, $1, cast($2 as bigint)), '') end",
    regexp_matches: "regexp_like($0, $1)",
    regexp_replace: "regexp_replace($0, $1, $2)",
  },
};

const DIALECTS: Record<EngineKind, Dialect> = { duckdb, postgres, trino };

export function dialectOf(kind: EngineKind): Dialect {
  return DIALECTS[kind];
}
