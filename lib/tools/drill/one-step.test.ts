import { describe, expect, test } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { updateMeanings } from "@/lib/datasets/repository";
import { breakDown, exclude, keepOnly, keysOf } from "@/lib/present/drill";
import { toResult } from "@/lib/results/view";
import { runTool } from "@/lib/tools/run-tool";
import { datasetFromText } from "@/test/datasets";
import { drill } from "@/test/drill";

const TEAMS = ["IT", "it", "华东", "O'Neil", ""];
const lines = Array.from({ length: 90 }, (_, at) => {
  const time = at % 11 === 0 ? "" : new Date(Date.UTC(2023, 11, 28, at * 19, 30)).toISOString().slice(0, 19);
  const score = at % 7 === 0 ? "" : ((at % 13) - 4) / 10;
  return [
    TEAMS[at % 5],
    at % 3 === 0,
    time,
    score,
    ((at * 37) % 101) + 1,
    ["Open", "Won", "Won", "Lost"][at % 4],
  ].join();
});
const CSV = ["Team,Remote,When,Score,Amount,Status", ...lines].join("\n");
const SUM = { fn: "sum", column: "Amount" };

const dataset = await datasetFromText("deals.csv", CSV);

async function run(args, on = dataset) {
  return toResult(
    await runTool(on, { tool: "query", args: JSON.parse(JSON.stringify(args)) }, { user: LOCAL_USER }),
    1,
    "en",
  );
}

const rowsBehind = async (result, { row, column }, on = dataset) =>
  run((await drill(on, result, row, column)).rows[0].call.args, on);

function total({ rows, columns }, name = "Amount") {
  const at = columns.findIndex((column) => column.name === name);
  return rows.reduce((sum, row) => sum + row[at], 0);
}

/** Each cell of a result's first measure, with its value. */
function figuresOf({ columns, rows }) {
  const figures = rows.flatMap((row) =>
    columns.map((_, column) => ({ columns, row, column, value: row[column] ?? 0 })),
  );
  const measured = figures.filter(({ column }) => columns[column].measure === 0 && !columns[column].derived);
  expect(measured.length).toBeGreaterThan(0);
  return measured.slice(0, 20).concat(measured.slice(-1));
}

const by = (...groupBy) => ({ groupBy, measures: [SUM] });
const GRAINS = ["hour", "day", "week", "month", "quarter", "year", "weekday", "hour_of_day", "month_of_year"];
const PLANS = {
  "text that differs in case, and blanks": by({ column: "Team" }),
  "yes and no": by({ column: "Remote" }),
  "decimals as they are": by({ column: "Score" }),
  "instants as they are": by({ column: "When" }),
  "bins of a tenth, below zero too": by({ column: "Score", binWidth: 0.1 }),
  "round bins": by({ column: "Amount", bins: 5 }),
  ...Object.fromEntries(GRAINS.map((grain) => [grain, by({ column: "When", grain })])),
  "two groups": by({ column: "Team" }, { column: "When", grain: "month" }),
  "a pivot": { ...by({ column: "Team" }, { column: "When", grain: "quarter" }), pivot: "When" },
  "a calculated column": { ...by({ column: "Third" }), calculated: [{ name: "Third", formula: "Score / 3" }] },
  "rows above the average": { ...by({ column: "Team" }), filters: [{ column: "Amount", op: "gt", aggregate: "avg" }] },
  "the latest month": { ...by({ column: "Team" }), filters: [{ column: "When", op: "period", value: "latest_month" }] },
  "either of two filters": {
    ...by({ column: "Team" }, { column: "Remote" }),
    filters: [
      { column: "Status", op: "eq", value: "Won", or: 2 },
      { column: "Amount", op: "lt", value: 30, or: 2 },
    ],
  },
  "a measure with its own filter, above the average": {
    groupBy: [{ column: "Team" }],
    filters: [{ column: "Amount", op: "gt", aggregate: "avg" }],
    measures: [{ ...SUM, filters: [{ column: "Status", op: "eq", value: "Lost" }] }],
  },
};

describe.each(Object.entries(PLANS))("%s", (_, args) => {
  test("the rows behind a figure, and its breakdown, add up to it", async () => {
    const result = await run(args);
    for (const figure of figuresOf(result)) {
      expect(total(await rowsBehind(result, figure))).toBe(figure.value);
      expect(total(await run(breakDown(result.plan, figure, { column: "Status" })), "sum_Amount")).toBe(figure.value);
    }
  });

  test("keeping a figure and excluding it split the whole between them", async () => {
    const result = await run(args);
    const sumOf = async ({ groupBy: _groups, pivot: _pivot, ...plan }) => (await run(plan)).rows[0][0] ?? 0;
    const whole = await sumOf(result.plan);
    for (const figure of figuresOf(result)) {
      const keys = keysOf(result.plan, figure);
      expect(await sumOf(keepOnly(result.plan, keys))).toBe(figure.value);
      expect(await sumOf(exclude(result.plan, keys))).toBe(whole - figure.value);
    }
  });
});

test("a rate's two counts lead to their own rows", async () => {
  const won = { fn: "rate", filters: [{ column: "Status", op: "eq", value: "Won" }] };
  const result = await run({ groupBy: [{ column: "Remote" }], measures: [won] });
  const { columns, rows } = result;
  for (const derived of ["matching", "total"]) {
    const column = columns.findIndex((each) => each.derived === derived);
    expect((await rowsBehind(result, { row: rows[0], column })).rowCount).toBe(rows[0][column]);
  }
});

test("a metric's filters and the default filter still hold", async () => {
  const { id } = await datasetFromText("deals.csv", CSV);
  const metrics = [
    { name: "Winnings", table: "deals", measure: { ...SUM, filters: [{ column: "Status", op: "eq", value: "Won" }] } },
  ];
  const filters = [
    { column: "Status", op: "eq", value: "Open", or: 1 },
    { column: "Remote", op: "eq", value: true, or: 1 },
  ];
  const meant = await updateMeanings(id, () => ({ metrics, defaultFilters: [{ table: "deals", filters }] }));
  for (const args of [
    by({ column: "Status" }),
    { groupBy: [{ column: "Team" }], measures: [{ fn: "metric", column: "Winnings" }] },
  ]) {
    const result = await run(args, meant);
    for (const figure of figuresOf(result)) {
      expect(total(await rowsBehind(result, figure, meant))).toBe(figure.value);
    }
  }
});

test("a cell of a list keeps the rows with that value, and a key cell stands for itself alone", async () => {
  const list = await run({});
  const keys = keysOf(list.plan, { ...list, row: list.rows[1], column: 0 });
  expect((await run(keepOnly(list.plan, keys))).rows.map(([team]) => team)).toEqual(Array(18).fill("it"));
  const groups = await run(by({ column: "Team" }, { column: "Remote" }));
  expect(keysOf(groups.plan, { ...groups, row: groups.rows[0], column: 1 })).toMatchObject([{ column: "Remote" }]);
});
