import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { callFor, callWith } from "@/components/result/edit/looks";
import { formatCell } from "@/lib/present/format";
import { datasetFromTables } from "@/test/datasets";
import { drill, follow } from "@/test/drill";
import { call } from "@/test/query/ask";
import { outlineOf } from "../outline";

const files = ["sales.csv", "targets.csv", "staff.csv"].map((name) => [name, readFileSync(`data/${name}`, "utf8")]);
const dataset = await datasetFromTables(Object.fromEntries(files));
const BY_REGION = { groupBy: [{ column: "Region" }] };

test("the menus change an analysis's look, and leave its sentence and definitions", async () => {
  const result = await call(dataset, "against_target", BY_REGION);
  const across = await follow(dataset, callFor(result, "across"));
  const shaded = await follow(dataset, callWith(result, { shade: true }));
  expect(across.chart).toMatchObject({ kind: "bar", horizontal: true });
  expect(shaded.chart).toEqual({ ...result.chart, shade: true });
  const kept = ({ call: { tool }, summary, settled, rows, totals }) => ({ tool, summary, settled, rows, totals });
  expect([across, shaded].map(kept)).toEqual([result, result].map(kept));
}, 60_000);

test.each([
  ["against_target", { ...BY_REGION, view: "periods_met" }],
  ["customers", { table: "sales", show: "cohorts" }],
  ["customers", { table: "sales", show: "rfm" }],
  ["customers", { table: "sales", show: "new", grain: "quarter" }],
  ["spans", { table: "staff", show: "early_exit" }],
  ["spans", { table: "staff", show: "tenure", bands: [1, 3] }],
  ["customers", { table: "sales", show: "lost" }],
  ["pareto", { table: "sales", by: ["Customer"], view: "classes" }],
  ["baskets", { table: "sales", item: "Category", basket: "Customer" }],
])(
  "the steps of %s %j are named for the reader, and still give its figures",
  async (tool, args) => {
    const result = await call(dataset, tool, args);
    const { plan: own } = result;
    const { plan } = await outlineOf(dataset, { tool, plan: own }, "zh");
    const stored = dataset.tables.flatMap(({ columns }) => columns.map(({ name }) => name));
    const isReadable = (name) =>
      /\p{Script=Han}/u.test(name) || stored.some((one) => one.toLowerCase() === name.toLowerCase());
    const made = plan.steps.flatMap(({ name, calculated = [], measures = [] }) => [
      name,
      ...calculated.map((one) => one.name),
      ...measures.map(({ as }) => as),
    ]);
    expect(made.filter((name) => !isReadable(name))).toEqual([]);
    const behind = async (locale) => {
      const { rows } = await drill(dataset, result, result.rows[0], result.columns.length - 1, {}, locale);
      return Promise.all(rows.map((lead) => follow(dataset, lead.call)));
    };
    const [english, chinese] = [await behind("en"), await behind("zh")];
    expect(chinese.map(({ rowCount }) => rowCount)).toEqual(english.map(({ rowCount }) => rowCount));
    expect(
      chinese.flatMap(({ columns }) => columns).filter(({ name }) => !isReadable(name.replace(/^\w+\./, ""))),
    ).toEqual([]);
    expect((await call(dataset, "query", plan)).rows).toEqual((await call(dataset, "query", own)).rows);
  },
  60_000,
);

test("RFM segments are named in the reader's language", async () => {
  const { rows, columns, summary } = await call(dataset, "customers", { table: "sales", show: "rfm" }, "zh");
  expect(rows.map(([cell]) => formatCell(cell, columns[0], "zh"))).toContain("核心客户");
  expect(summary).toContain("“核心客户”");
}, 60_000);

test("tenure's bands and its kind of average are chips", async () => {
  const { settled } = await call(dataset, "spans", { table: "staff", show: "tenure", bands: [3, 1] });
  const outline = await outlineOf(dataset, { tool: "spans", table: "staff" }, "en");
  const chips = Object.fromEntries(outline.arguments.map(({ name }) => [name, settled[name]]));
  expect(chips).toMatchObject({ median: false, bands: [1, 3] });
}, 60_000);

test("the chips of a statistical call that names no table offer the columns of the one that it is about", async () => {
  const args = { column: "Salary", by: "Department" };
  expect((await call(dataset, "compare_groups", args)).settled.table).toBe("staff");
  for (const asked of [args, { ...args, by: "Gone" }])
    expect((await outlineOf(dataset, { tool: "compare_groups", args: asked }, "en")).reach.table).toBe("staff");
}, 60_000);
