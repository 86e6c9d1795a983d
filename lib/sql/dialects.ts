import type { ColumnType, EngineKind } from "@/lib/engines/engine";
import { atLeast, type Call, type FunctionName, small, substring, type Template, textOf } from "@/lib/plan/functions";
import type { Feature } from "./emulate";
import { quoteName, quoteText } from "./quote";

/** What differs between engines. Users' text enters a query only through `name` and `text`. */
export type Dialect = {
  name(name: string): string;
  text(text: string): string;
  /** A sort term that puts blanks last. */
  term(sql: string, desc: boolean, type: ColumnType): string;
  /** Whether a sort term may name a column of the result, in place of saying it again. */
  sortsByName: boolean;
  /** One row of `values`. */
  row(cells: string): string;
  /** A FROM item with the numbers from 1 to `count` as `place`. `count` may read the items before it. */
  series(count: string, alias: string): string;
  /** What is said in other ways on this engine. */
  lacks: Feature[];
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
  sortsByName: true,
  row: (cells) => `(${cells})`,
  series: (count, alias) => `generate_series(1, ${count}) as ${alias}(place)`,
  lacks: [],
  limit: (count, offset) => `${offset ? `offset ${offset} ` : ""}limit ${count}`,
} satisfies Partial<Dialect>;

function partsByName(...parts: FunctionName[]): Dialect["functions"] {
  return Object.fromEntries(parts.map((part) => [part, `${part}($0)`]));
}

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
    ...partsByName("year", "quarter", "month", "week", "day", "hour", "minute", "dayofyear", "isodow"),
    days_between: "date_diff('day', $0, $1)",
  },
};

// For engines with no try_cast.
const NUMBER_TEXT = "'^[-+]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][-+]?[0-9]{1,2})?$'";
const MONTH_AND_DAY =
  "(?:0?[1-9]|1[0-2])-(?:0?[1-9]|1[0-9]|2[0-8])|(?:0?[13-9]|1[0-2])-(?:29|30)|(?:0?[13578]|1[02])-31";
const LEAP_YEAR = "[0-9]{2}(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00";
const CLOCK = "(?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:[.][0-9]+)?)?";
const DATETIME_TEXT = `'^(?!0000)(?:[0-9]{4}-(?:${MONTH_AND_DAY})|(?:${LEAP_YEAR})-0?2-29)(?:[T ]${CLOCK})?$'`;

const postgres: Dialect = {
  ...STANDARD,
  lacks: ["percentile over a window", "distinct over a window"],
  functions: {
    sortable: '($0 collate "C")',
    exact_sum: ({ types: [x] }) => `round(sum(cast($0 as numeric))$over, ${x?.scale})`,
    // A double rounds half to even here.
    round: ({ args: [, digits = "0"] }) => `round(cast($0 as numeric), ${small(digits)})`,
    mod: "mod(cast($0 as numeric), nullif(cast($1 as numeric), 0))",
    min: ({ types: [x] }) => `${x?.type === "boolean" ? "bool_and" : "min"}($0)$over`,
    max: ({ types: [x] }) => `${x?.type === "boolean" ? "bool_or" : "max"}($0)$over`,
    like: "$0 like $1 escape ''",
    regexp_matches: "($0 ~ $1)",
    regexp_extract: ({ args: [, , group = "0"] }) =>
      `nullif((regexp_match($0, '(' || $1 || ')'))[${small(group)} + 1], '')`,
    read_number: `cast(substring(trim($0) from ${NUMBER_TEXT}) as double precision)`,
    read_datetime: `cast(substring(trim($0) from ${DATETIME_TEXT}) as timestamp)`,
  },
};

/** Where one blank argument would make the result blank, each argument falls back on the others. */
const ignoringBlanks =
  (name: string) =>
  ({ args }: Call): string =>
    args.length === 1 ? "$0" : `${name}(${args.map((_, at) => `coalesce($${at}, $0+)`).join(", ")})`;

/** How many letters `left` or `right` keeps: a negative count says how many it drops. */
function kept({ args: [, count = "0"], use }: Call): string {
  return /^\d+$/.test(count) ? count : `case when $1 < 0 then ${atLeast(0, `${use("length", "$0")} + $1`)} else $1 end`;
}

/** Where a group is written $1 in a replacement, and not \1. */
const REPLACE_WITH_GROUPS =
  "regexp_replace($0, $1, regexp_replace(replace($2, '$', '\\$'), '\\\\(?<group>[0-9])', '\\$${group}'))";

const trino: Dialect = {
  ...STANDARD,
  lacks: ["distinct over a window"],
  series: (count, alias) => `unnest(sequence(1, ${count})) as ${alias}(place)`,
  approximatePercentile: true,
  dropsInnerOrder: true,
  functions: {
    real: "cast($0 as double)",
    // An exact one would gather every value of a group on one worker.
    percentile: "approx_percentile($0, $1)$over",
    isodow: "day_of_week($0)",
    count_if: "count_if($0)$over",
    days_between: "date_diff('day', cast($0 as date), cast($1 as date))",
    shift: ({ unit }) => `date_add('${unit}', cast($1 as bigint), $0)`,
    epoch: "date_diff('second', timestamp '1970-01-01 00:00:00', cast($0 as timestamp))",
    make_date:
      "date_add('day', cast($2 - 1 as bigint), date_add('month', cast(12 * ($0 - 1970) + $1 - 1 as bigint), date '1970-01-01'))",
    greatest: ignoringBlanks("greatest"),
    least: ignoringBlanks("least"),
    left: (call) => `substr($0, 1, ${small(kept(call))})`,
    right: (call) => `substr($0, greatest(1, length($0) - ${small(kept(call))} + 1))`,
    replace: "case when $1 = '' then $0 else replace($0, $1, $2) end",
    split_part:
      "case when $0 || $1 is not null and $2 <> 0 then coalesce(element_at(split($0, $1), cast($2 as bigint)), '') end",
    regexp_matches: "regexp_like($0, $1)",
    regexp_replace: REPLACE_WITH_GROUPS,
  },
};

const MYSQL_PERIODS = {
  hour: "timestamp(date($0), maketime(hour($0), 0, 0))",
  day: "date($0)",
  week: "(date($0) - interval weekday($0) day)",
  month: "(date($0) - interval dayofmonth($0) - 1 day)",
  quarter: "(makedate(year($0), 1) + interval quarter($0) - 1 quarter)",
  year: "makedate(year($0), 1)",
};

// Its driver sets the mode in which quoting is the standard's, and a collation that compares by code point.
const mysql: Dialect = {
  ...STANDARD,
  lacks: ["full join", "percentile", "percentile over a window", "distinct over a window", "covariance", "translate"],
  // Blanks are the least of values. A number stays one term, which a window's range needs.
  term(sql, desc, type) {
    if (desc) return `${sql} desc`;
    return type === "integer" || type === "number" ? `-(${sql}) desc` : `(${sql}) is null, ${sql}`;
  },
  sortsByName: false,
  row: (cells) => `row(${cells})`,
  series: (count, alias) =>
    `json_table(concat('[', repeat('0,', ${count} - 1), '0]'), '$[*]' columns(place for ordinality)) as ${alias}`,
  limit: (count, offset) => `limit ${count}${offset ? ` offset ${offset}` : ""}`,
  dropsInnerOrder: true,
  functions: {
    same: "$0 <=> $1",
    differs: "($0 <=> $1) = false",
    join: "concat($0, $1)",
    greatest: ignoringBlanks("greatest"),
    least: ignoringBlanks("least"),
    // A double rounds half to even here.
    round: ({ args: [, digits = "0"] }) => `cast(round(cast($0 as decimal(65, 25)), ${digits}) as double)`,
    length: "char_length($0)",
    left: (call) => `left($0, ${kept(call)})`,
    right: (call) => `right($0, ${kept(call)})`,
    substr: (call) => substring(call, String),
    lpad: ({ args: [, count = "0"] }) => `lpad($0, ${atLeast(0, count)}, $2)`,
    split_part:
      "case abs(nullif($2, 0)) <= 1 + (char_length($0) - char_length(replace($0, $1, ''))) / char_length($1) when true then substring_index(substring_index($0, $1, $2), $1, -sign($2)) when false then '' end",
    strpos: "instr($0, $1)",
    starts_with: "(instr($0, $1) = 1)",
    regexp_matches: "regexp_like($0, $1)",
    regexp_extract: ({ args: [, , group = "0"] }) =>
      group === "0"
        ? "nullif(regexp_substr($0, $1), '')"
        : `nullif(case when regexp_like($0, $1) then regexp_replace($0, concat('(?s:.*?)(?:', $1, ')(?s:.*)'), concat(char(36 using utf8mb4), ${group}), 1, 1) end, '')`,
    regexp_replace: REPLACE_WITH_GROUPS,
    ...partsByName("year", "quarter", "month", "day", "hour", "minute", "dayofyear"),
    week: "weekofyear($0)",
    isodow: "(weekday($0) + 1)",
    make_date: "(makedate($0, 1) + interval $1 - 1 month + interval $2 - 1 day)",
    truncate: ({ unit }) => MYSQL_PERIODS[unit],
    shift: ({ unit }) => `($0 + interval $1 ${unit})`,
    days_between: "datediff($1, $0)",
    epoch: "(timestampdiff(microsecond, '1970-01-01', $0) / 1e6)",
    real: "cast($0 as double)",
    to_integer: ({ types: [x], use }) => `cast(${x?.type === "number" ? use("round", "$0") : "$0"} as signed)`,
    to_double: "cast($0 as double)",
    to_text: ({ types: [x] }) => (x?.type === "boolean" ? "elt($0 + 1, 'false', 'true')" : textOf(x?.type, "char")),
    to_datetime: "cast($0 as datetime(6))",
    flag: "cast($0 as signed)",
    read_number: `cast(regexp_substr(trim($0), ${NUMBER_TEXT}) as double)`,
    read_datetime: `cast(regexp_substr(trim($0), ${DATETIME_TEXT}) as datetime(6))`,
    count_if: "count(case when $0 then 1 end)$over",
  },
};

const DIALECTS: Record<EngineKind, Dialect> = { duckdb, postgres, mysql, trino };

export function dialectOf(kind: EngineKind): Dialect {
  return DIALECTS[kind];
}
