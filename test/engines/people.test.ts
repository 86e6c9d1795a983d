import { describe, expect, test } from "vitest";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { updateMeanings } from "@/lib/datasets/repository";
import { datasetFromText } from "../datasets";
import { call } from "../query/ask";
import { comparable } from "./same-data";
import { csvOf, loadTable, type TestTable } from "./tables";
import { admin, connect, datasetOn, KINDS } from "./warehouses";

const MOODS = ["Disagree", "Neutral", "Agree", "Strongly agree"];
const TAGS = ["Gym", "健康| Gym|", "a.b (c)|健康|健康", null, "O'Neil|a.b (c)"];
const day = (days: number) => new Date(Date.UTC(2022, 0, 31 + days)).toISOString().slice(0, 10);
const types = {
  ...{ order_id: "integer", customer: "varchar", region: "varchar", tags: "varchar", mood: "varchar" },
  ...{ recommend: "integer", total: "decimal(9, 2)", opened: "date", closed: "timestamp", reason: "varchar" },
};
const table: TestTable = {
  name: "lines",
  columns: Object.entries(types).map(([name, type]) => ({ name, type })),
  rows: Array.from({ length: 240 }, (_, at) => {
    const order = at >> 1;
    const ends = at % 3 > 0;
    return [
      ...[order, `c${(order * order) % (7 + (order >> 2))}`, ["east", "west", "north"][order % 3] ?? null],
      ...[TAGS[at % 5] ?? null, MOODS[(at * 3) % 4] ?? null, (at * 7) % 11, 10.25 + order, day(order * 7)],
      ...[ends ? `${day(order * 7 + ((at * 37) % 500))} 09:30:00` : null, ends ? `r${at % 2}` : null],
    ];
  }),
};

function described({ id }: StoredDataset) {
  const facts = {
    repeats: [{ column: "total", per: "order_id" }],
    spans: [{ start: "opened", end: "closed" }],
    lists: [{ column: "tags", separator: "|" }],
    orders: [{ column: "mood", labels: MOODS }],
  };
  return updateMeanings(id, () => ({ rows: [{ table: table.name, ...facts }] }));
}

async function loaded(kind: (typeof KINDS)[number]) {
  await admin(kind, "create schema people");
  await loadTable(kind, "people", table);
  return described(await datasetOn(await connect(kind), ["people", table.name]));
}

const file = await described(await datasetFromText("lines.csv", csvOf(table)));
const data = Object.fromEntries(await Promise.all(KINDS.map(async (kind) => [kind, await loaded(kind)])));
const groupBy = [{ column: "region" }];
const total = { fn: "sum", column: "total" };

const CALLS: [tool: string, args: object][] = [
  [
    "query",
    {
      groupBy: [{ column: "mood" }],
      measures: [
        { ...total, show: "share" },
        { ...total, fn: "avg" },
      ],
      totals: true,
    },
  ],
  ["query", { groupBy: [{ column: "tags" }], measures: [{ fn: "count", show: "share" }, total], totals: true }],
  ["query", { filters: [{ column: "tags", op: "in", values: ["a.b (c)", "gym"] }], groupBy }],
  ["query", { groupBy: [...groupBy, { column: "mood" }], pivot: "mood" }],
  ["query", { groupBy: [{ column: "mood" }], measures: [{ fn: "count_distinct", column: "customer", show: "share" }] }],
  ["spans", {}],
  ["spans", { period: "2023-06-30", groupBy, measure: total }],
  ["spans", { show: "flow", grain: "month" }],
  ["spans", { show: "leavers", period: "2023-Q1", list: true }],
  ["spans", { show: "attrition", period: "2023", groupBy, filters: [{ column: "reason", op: "eq", value: "r1" }] }],
  ["spans", { show: "attrition", grain: "year", groupBy: [{ column: "reason" }] }],
  ["spans", { show: "tenure", bands: [1, 2], unit: "year" }],
  ["spans", { show: "leaver_tenure", groupBy }],
  ["spans", { show: "early_exit", months: 3 }],
  ["customers", { show: "cohorts", grain: "quarter" }],
  ["customers", { show: "new", grain: "quarter", amount: "total" }],
  ["customers", { show: "lost", period: "2023", groupBy }],
  ["customers", { show: "repeat", grain: "year" }],
  ["customers", { show: "rfm" }],
  ["survey", { show: "nps", groupBy }],
  ["survey", { show: "agree", groupBy }],
  ["survey", { show: "options", groupBy }],
  ["survey", { show: "picks" }],
];

describe.each(KINDS)("%s knows what a row is, as a file does", (kind) => {
  test.each(CALLS)("%s %j", async (tool, args) => {
    const [expected, found] = [await call(file, tool, args), await call(data[kind], tool, args)];
    expect(expected.rowCount).toBeGreaterThan(0);
    expect(comparable(found), found.sql).toEqual(comparable(expected));
  });
});
