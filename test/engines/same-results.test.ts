import { describe, expect, test } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { valueHints } from "@/lib/agent/mentions";
import { type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import { proposeKeys } from "@/lib/meanings/keys";
import { columnValues } from "@/lib/query/column-values";
import { allRows, pageOfRows } from "@/lib/results/rows";
import { toolsFor } from "@/lib/tools/registry";
import { runTool } from "@/lib/tools/run-tool";
import { call, noteCodes, query } from "../query/ask";
import { JOINED_PLANS } from "./joined-plans";
import { AMOUNT, PERCENTILE_CALLS, PLANS, TOOL_CALLS } from "./plans";
import { comparable, sameFile, sameOn } from "./same-data";
import { hugeDataset, KINDS } from "./warehouses";

const file = await sameFile();
const data = Object.fromEntries(await Promise.all(KINDS.map(async (kind) => [kind, await sameOn(kind)])));

describe.each(KINDS)("%s gives what a file gives", (kind) => {
  const { staff, joined } = data[kind];
  async function expectSame(tool: string, args: object, dataset: "staff" | "joined" = "staff") {
    const [expected, found] = [await call(file[dataset], tool, args), await call(data[kind][dataset], tool, args)];
    expect(expected.rowCount).toBeGreaterThan(0);
    expect(comparable(found), found.sql).toEqual(comparable(expected));
  }

  test.each(Object.entries(PLANS))("%s", (_, plan) => expectSame("query", plan));
  test.each(Object.entries(JOINED_PLANS))("%s", (_, plan) => expectSame("query", plan, "joined"));
  test.each(TOOL_CALLS)("%s %j", (tool, args) => expectSame(tool, args));

  test("sums of decimals, to the last digit", async () => {
    const plan = { measures: [{ fn: "sum", column: AMOUNT }] };
    expect((await query(staff, plan)).rows).toEqual((await query(file.staff, plan)).rows);
  });

  test.each(PERCENTILE_CALLS)("percentiles in %s, or says that they are approximate", async (tool, args) => {
    if (kind !== "trino") return expectSame(tool, args);
    const [expected, found] = [await call(file.staff, tool, args), await call(staff, tool, args)];
    expect(noteCodes(found)).toContain("percentile-approximate");
    const ratios = found.rows[0]?.map((cell, at) => Number(cell) / Number(expected.rows[0]?.[at]));
    expect(ratios).toEqual(expected.columns.map(() => expect.closeTo(1, 1)));
  });

  test("two tables of facts side by side", () => {
    const measures = [{ fn: "sum", column: "salary" }, { fn: "sum", column: "budget" }, { fn: "count" }];
    const sort = [{ column: "department" }];
    return expectSame("query", { groupBy: [{ column: "department" }], measures, sort, totals: true }, "joined");
  });

  test("saved columns and tables", async () => {
    const groupBy = [{ column: "department" }];
    const byLevel = {
      table: "staff",
      groupBy: [...groupBy, { column: "level" }],
      measures: [{ fn: "sum", column: "above" }],
    };
    const columns = [
      { table: "staff", name: "level", formula: "case when band = 'YOUNG' then 'Junior' else 'Senior' end" },
      { table: "staff", name: "above", formula: "salary - min(salary) over (partition by department)" },
    ];
    const tables = [
      { name: "long", call: { tool: "query", args: byLevel } },
      { name: "wide", call: { tool: "query", args: { ...byLevel, pivot: "level" } } },
    ];
    const saving = (dataset) => ({ ...dataset, meanings: { ...dataset.meanings, columns, tables } });
    const [here, there] = [saving(file.joined), saving(joined)];
    for (const plan of [
      {
        table: "long",
        filters: [{ column: "level", op: "eq", value: "junior" }],
        measures: [{ fn: "sum", column: "sum_above" }],
      },
      { table: "wide", measures: [{ fn: "sum", column: "Junior" }, { fn: "count" }] },
      { table: "staff", select: ["id", "level", "above"], sort: [{ column: "id" }], limit: 50 },
    ]) {
      const expected = await query(here, plan);
      expect(expected.rows[0][0]).toBeGreaterThan(0);
      expect(comparable(await query(there, plan))).toEqual(comparable(expected));
    }
  });

  test("a join", async () => {
    const young = await query(file.staff, {
      filters: [{ column: "age", op: "lte", value: 22 }],
      measures: [{ fn: "count" }],
    });
    const { rows } = await query(joined, { table: "staff", groupBy: [{ column: "band" }] });
    expect(rows).toContainEqual(["young", young.rows[0]?.[0]]);
  });

  test("the values of a related table that no row uses", async () => {
    const { summary } = await query(joined, {
      table: "staff",
      filters: [{ column: "age", op: "between", values: [21, 22] }],
      groupBy: [{ column: "band" }],
      measures: [{ fn: "count" }],
      sort: [{ measure: 0 }],
      limit: 1,
    });
    expect(summary).toMatch(/ancient.*middle.*old/);
  });

  test("the top of an earlier result", async () => {
    const [expected, found] = await Promise.all(
      [file.staff, staff].map(async (dataset) => {
        const { id } = await query(dataset, { groupBy: [{ column: "department" }] });
        const filters = [{ column: "department", op: "in", result: id, top: 1 }];
        return comparable(await query(dataset, { filters, measures: [{ fn: "avg", column: "age" }] }));
      }),
    );
    expect(found).toEqual(expected);
  });

  test("a choice for a value that is not there", async () => {
    const asked = query(staff, { filters: [{ column: "department", op: "eq", value: "salez" }] });
    await expect(asked).rejects.toMatchObject({ detail: { code: "value-not-found" } });
  });

  test("value look-ups and key proposals on billions of rows, in good time", async () => {
    const dataset = await hugeDataset(kind);
    const { name: table, columns } = dataset.tables[0] ?? { name: "", columns: [] };
    const column = columns.findLast(({ type }) => type === "text")?.name ?? "";
    expect((await columnValues(dataset, { table, column, q: "nowhere" })).values).toEqual([]);
    expect(await valueHints("how many are Zanzibar?", dataset, engineFor(dataset))).toEqual([]);
    expect(await proposeKeys(dataset)).toBeInstanceOf(Array);
  });

  test("pages and downloads of a long result, in its own order and in another", async () => {
    const plan = { select: ["id", "remote", "name"], sort: [{ column: "name", desc: true }] };
    async function read(dataset: StoredDataset) {
      const stored = await runTool(dataset, { tool: "query", args: plan }, { user: LOCAL_USER });
      const result = { ...stored, rows: stored.rows.slice(0, 5) };
      const pages = [undefined, "remote"].map((sort) => pageOfRows(result, dataset, { offset: 250, limit: 50, sort }));
      const all = [];
      for await (const rows of allRows(result, dataset)) all.push(...rows);
      return [all, ...(await Promise.all(pages))];
    }
    expect(await read(staff)).toEqual(await read(file.staff));
  });

  test("but no run_sql", async () => {
    expect(toolsFor(schemaOf(staff)).map(({ name }) => name)).not.toContain("run_sql");
    await expect(call(staff, "run_sql", { sql: "select 1" })).rejects.toMatchObject({ status: 400 });
  });
});
