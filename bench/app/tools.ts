import type { Client } from "../../e2e/helpers/client";
import { withServer } from "../server";
import { tableFile } from "../tables";
import { printTable, timed } from "../timing";

const MOST_SHEET_ROWS = 1_000_000;
const measure = { fn: "sum", column: "Salary" };
const inIT = { column: "Department", op: "eq", value: "IT" };

const CALLS: Record<string, [tool: string, args: object]> = {
  "query, year on year": [
    "query",
    { groupBy: [{ column: "HireDate", grain: "month" }], measures: [{ ...measure, show: "yoy_pct" }] },
  ],
  "query, pivot": [
    "query",
    { groupBy: [{ column: "Age" }, { column: "Department" }], measures: [measure], pivot: "Department" },
  ],
  "query, median by group": [
    "query",
    { groupBy: [{ column: "Department" }], measures: [{ fn: "median", column: "Salary" }] },
  ],
  "query, histogram": ["query", { groupBy: [{ column: "Salary", bins: 20 }] }],
  "query, scatter": ["query", { select: ["Age", "Salary"], chart: { kind: "scatter" } }],
  "query, top rows": ["query", { sort: [{ column: "Salary", desc: true }], limit: 10 }],
  "drill down to rows": ["query", { filters: [inIT, { column: "HireDate", op: "period", value: "2020-03" }] }],
  run_sql: ["run_sql", { sql: "select Department, avg(Age) from {table} where IsMarried group by all" }],
  "correlate, Spearman": ["correlate", { x: "Age", y: "Salary", method: "spearman" }],
  "correlate, matrix": ["correlate", {}],
  profile: ["profile", {}],
  outliers: ["outliers", { column: "Salary" }],
  compare_groups: ["compare_groups", { column: "Salary", by: "IsMarried", control: ["Department"] }],
  key_drivers: ["key_drivers", { column: "IsMarried" }],
  highlights: ["highlights", {}],
  explain_change: ["explain_change", { measure, time: "HireDate", from: "2022", to: "2023" }],
  forecast: ["forecast", { measure, time: "HireDate", grain: "month", periods: 6 }],
};

async function timeOn(client: Client, rows: number): Promise<Map<string, number>> {
  const { id, tables } = await client.uploadFile(await tableFile("narrow", rows));
  const times = new Map<string, number>();
  const time = async (name: string, work: () => Promise<unknown>): Promise<unknown> =>
    times.set(name, (await timed(work))[0]);
  for (const [name, [tool, args]] of Object.entries(CALLS)) {
    const named = JSON.parse(JSON.stringify(args).replace("{table}", `\\"${tables[0].name}\\"`));
    await time(name, () => client.tool(id, tool, named));
  }
  await time("a question to the planner", () => client.ask(id, "average age of Employee 777"));
  const listing = `/api/results/${(await client.tool(id, "query", { filters: [inIT] })).id}`;
  await time("a sorted page of an eighth of the rows", () =>
    client.get(`${listing}/rows?offset=50&limit=50&sort=Salary`),
  );
  await time("CSV export of an eighth", () => client.send("GET", `${listing}/export?format=csv`));
  if (rows / 8 < MOST_SHEET_ROWS)
    await time("xlsx export of an eighth", () => client.send("GET", `${listing}/export?format=xlsx`));
  return times;
}

export async function timeTools(sizes: number[]): Promise<void> {
  await withServer(async (client) => {
    const names = [...(await timeOn(client, 1001)).keys()];
    const columns: Map<string, number>[] = [];
    for (const rows of sizes) columns.push(await timeOn(client, rows));
    const head = ["ms, first call", ...sizes.map((rows) => `${rows.toLocaleString("en")} rows`)];
    printTable(
      "Other tools",
      head,
      names.map((name) => [name, ...columns.map((times) => times.get(name))]),
    );
  });
}
