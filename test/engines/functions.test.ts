import { beforeAll, describe, expect, test } from "vitest";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import type { Cell } from "@/lib/engines/engine";
import { FUNCTIONS, type FunctionName, type Takes } from "@/lib/plan/functions";
import { TIME_GRAINS } from "@/lib/plan/periods";
import { dialectOf } from "@/lib/sql/dialects";
import { printSql } from "@/lib/sql/print";
import { call, type Expr, literal, windowed } from "@/lib/tree/expr";
import { columnsOf, define, scan, select, sort, summarise } from "@/lib/tree/rel";
import { datasetFromText } from "../datasets";
import { csvOf, loadTable, type TestTable } from "./tables";
import { admin, connect, datasetOn, KINDS } from "./warehouses";

// Every row of the table of functions is called with each type that it takes, so a new one is tested unasked.

const TYPES = {
  id: "integer",
  team: "varchar",
  whole: "integer",
  small: "bigint",
  amount: "decimal(9, 3)",
  ratio: "double precision",
  word: "varchar",
  part: "varchar",
  due: "date",
  seen: "timestamp",
  paid: "boolean",
};
const CASES: TestTable = {
  name: "cases",
  columns: Object.entries(TYPES).map(([name, type]) => ({ name, type })),
  rows: [
    [1, "a", 7, 2, 2.5, 1 / 3, "Émile-Zola-42", "-", "2024-02-29", "2024-12-30 23:59:59", true],
    [2, "a", -7, 3, -2.5, -Math.PI, "张伟 a\\b", "\\", "2021-01-03", "2020-01-31 00:00:00", false],
    [3, "a", 0, 1, 1.005, 0.5, "12.5", "1", "1969-12-31", "1969-12-31 12:30:00", true],
    [4, "a", 7, 0, 0.125, 100 / 7, "50%_x😀", "%", "2023-10-31", "2023-10-31 06:07:08", null],
    [5, "b", 25, 9, 0, 1e-7, "2024-03-05", "2024-03-05", "2024-12-31", "2024-03-10 02:30:00", false],
    [6, "b", null, 2, 16.75, null, "aAbB", "A", null, "2016-01-01 08:00:00", true],
    [7, "b", 3, null, null, 2, "2023-02-30", null, "2000-01-01", null, false],
    [8, null, 4, 1, 2.675, -1.5, null, "z", "2027-01-01", "2027-01-01 00:00:01", true],
    [9, "c", null, null, null, null, null, null, null, null, null],
  ],
};

/** A column's name, a number, 'text' in quotes, or a call. */
type Arg = string | number | [FunctionName, ...Arg[]];

const ALIKE = [
  ["whole", "small"],
  ["amount", "ratio"],
  ["whole", "amount"],
  ["word", "part"],
  ["due", "seen"],
];
const SAMPLES: Record<Takes, string[][]> = {
  number: ALIKE.slice(0, 3).concat([["ratio", "whole"]]),
  real: ALIKE.slice(0, 3).concat([["ratio", "whole"]]),
  text: [["word", "part"]],
  time: [
    ["due", "seen"],
    ["seen", "due"],
  ],
  boolean: [["paid", "paid"]],
  like: [...ALIKE, ["paid", "paid"]],
  ordered: [...ALIKE, ["paid", "paid"]],
  any: [["whole"], ["amount"], ["word"], ["due"], ["seen"], ["paid"]],
};
const PADDED: Arg[][] = [[["join", ["join", "'  '", "word"], "' '"]]];
const COUNTS: Arg[][] = [
  ["word", "small"],
  ["word", 3],
  ["word", -2],
  ["word", ["subtract", "small", 1]],
];
const NEIGHBOURS: Arg[][] = [["word"], ["amount", 2], ["whole", 1, 0], ["due"]];

/** For the functions whose arguments must fit each other. */
const ARGUMENTS: Partial<Record<FunctionName, Arg[][]>> = {
  once: [["whole", "team"]],
  like: [
    ["word", "'%a\\b'"],
    ["word", "'_A%'"],
    ["word", "'é%'"],
  ],
  like_escaped: [
    ["word", "'%!%!_%'"],
    ["word", "'%\\%'"],
  ],
  round: [["amount"], ["amount", 2], ["ratio"], ["ratio", 3], ["whole", -1], ["amount", "small"]],
  power: [
    ["whole", "small"],
    ["amount", 2],
    ["small", 0.5],
    ["whole", 0.5],
    ["whole", -1],
  ],
  trim: PADDED,
  ltrim: PADDED,
  rtrim: PADDED,
  left: COUNTS,
  right: COUNTS,
  substr: [
    ["word", 2],
    ["word", 2, "small"],
    ["word", ["add", "small", 1], 2],
    ["word", -2],
    ["word", 0, 3],
    ["word", "whole", "whole"],
  ],
  replace: [
    ["word", "part", "'\\'"],
    ["word", "''", "'x'"],
  ],
  translate: [["word", "'ab张-'", "'ba李'"]],
  lpad: [
    ["word", 8, "'0'"],
    ["part", "small", "'ab'"],
  ],
  split_part: [
    ["word", "'-'", 1],
    ["word", "part", 2],
    ["word", "'-'", ["add", "small", 1]],
    ["word", "'-'", -1],
  ],
  regexp_matches: [
    ["word", "'^\\d+\\.\\d'"],
    ["word", "'B$'"],
    ["word", "'zola'"],
  ],
  regexp_extract: [
    ["word", "'\\d+'"],
    ["word", "'(\\d+)-(\\d+)'", 2],
    ["word", "'([A-Z])|x'", 1],
  ],
  regexp_replace: [
    ["word", "'[0-9]'", "'#'"],
    ["word", "'(\\d)(\\d)'", "'\\2\\1'"],
    ["word", "'-'", "'$'"],
  ],
  make_date: [
    [["year", "due"], ["month", "seen"], 28],
    [2024, ["add", "small", 1], 1],
    [2023, 2, ["add", "whole", 22]],
  ],
  shift: [
    ["due", 1],
    ["seen", -13],
    ["seen", "whole"],
  ],
  to_integer: [["whole"], [["floor", "ratio"]], ["amount"]],
  to_double: [["whole"], ["amount"]],
  to_text: [...SAMPLES.any, [["add", "whole", 1]], [["divide", "whole", 2]]],
  to_date: [["seen"], ["due"]],
  to_datetime: [["seen"], ["due"]],
  exact: [["amount"]],
  exact_sum: [["amount"]],
  percentile: [
    ["amount", 0.9],
    ["whole", 0],
    ["ratio", 1],
  ],
  range: [["whole"], ["amount"], ["due"], ["seen"]],
  ntile: [[2]],
  lag: NEIGHBOURS,
  lead: NEIGHBOURS,
};

function argumentsOf(fn: FunctionName): Arg[][] {
  const { takes, most } = FUNCTIONS[fn];
  const count = most ? 3 : takes.length;
  const samples = takes[0] ? SAMPLES[takes[0]] : [[]];
  return ARGUMENTS[fn] ?? samples.map((pair) => Array.from({ length: count }, (_, at) => pair[Math.min(at, 1)]));
}

/** Each use of the function in one query, by its description. */
async function results(dataset: StoredDataset, fn: FunctionName, asWindow: boolean) {
  const rows = scan(dataset.tables[0]);
  const build = (arg: Arg): Expr => {
    if (Array.isArray(arg)) return call(arg[0], ...arg.slice(1).map(build));
    if (typeof arg === "number") return literal(arg);
    return rows.columns.find(({ name }) => name === arg) ?? literal(arg.slice(1, -1));
  };
  const [id, team] = [build("id"), build("team")];
  const { role } = FUNCTIONS[fn];
  const ordered = { partition: [team], order: [{ by: build("whole") }, { by: id }] };
  const frame = { unit: "range", from: -2, to: 0 } as const;
  const windows = {
    ...(role === "aggregate" && { whole: { partition: [team] } }),
    ...(!/median|percentile/.test(fn) && { running: ordered }),
    ...(/^(sum|avg|corr)$/.test(fn) && { moving: { order: [{ by: build("small") }], frame } }),
  };
  const uses = argumentsOf(fn).flatMap((args): [string, Expr][] => {
    const [label, made] = [JSON.stringify(args), build([fn, ...args])];
    if (asWindow) return Object.entries(windows).map(([name, over]) => [`${label} ${name}`, windowed(made, over)]);
    if (fn !== "truncate" && fn !== "shift") return [[label, made]];
    const time = call(fn, call("to_datetime", made.args[0]), ...made.args.slice(1));
    return TIME_GRAINS.map((unit) => [`${label} ${unit}`, call("to_datetime", { ...time, unit })]);
  });
  const grouped = role === "aggregate" && !asWindow;
  const [key, defs] = [define(grouped ? team : id), uses.map(([, expr]) => define(expr))];
  const rel = sort(grouped ? summarise(rows, [key], defs) : select(rows, [key, ...defs]), [{ by: key.column }]);
  const found = await engineFor(dataset).run(printSql(rel, dialectOf(dataset.source.kind), dataset.tables));
  const comparable = (cell: Cell, type: string): Cell => {
    if (cell !== null && type === "boolean") return Boolean(cell);
    return typeof cell === "number" ? Number((Math.abs(cell) < 1e-13 ? 0 : cell).toPrecision(10)) : cell;
  };
  return Object.fromEntries(
    columnsOf(defs).map(({ type }, at) => [
      uses[at][0],
      JSON.stringify(found.rows.map((row) => comparable(row[at + 1], type))),
    ]),
  );
}

const file = await datasetFromText("cases.csv", csvOf(CASES));
const names = (Object.keys(FUNCTIONS) as FunctionName[]).filter((fn) => !FUNCTIONS[fn].filesOnly);

describe.each(KINDS)("%s computes as a file does", (kind) => {
  let dataset: StoredDataset;
  beforeAll(async () => {
    await admin(kind, "create schema formulas");
    await loadTable(kind, "formulas", CASES);
    dataset = await datasetOn(await connect(kind), ["formulas", "cases"]);
  });
  async function expectSame(fn: FunctionName, asWindow: boolean) {
    const [expected, found] = [await results(file, fn, asWindow), await results(dataset, fn, asWindow)];
    const isEstimate = dialectOf(kind).approximatePercentile && /median|percentile/.test(fn);
    if (isEstimate) expect(Object.keys(found)).toEqual(Object.keys(expected));
    else expect(found).toEqual(expected);
  }

  test.concurrent.each(names.filter((fn) => FUNCTIONS[fn].role !== "window"))("%s", (fn) => expectSame(fn, false));
  test.concurrent.each(names.filter((fn) => FUNCTIONS[fn].role))("%s over a window", (fn) => expectSame(fn, true));
});
