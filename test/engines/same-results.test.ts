import { describe, expect, test } from "vitest";
import { columnValues } from "@/lib/datasets/column-values";
import { schemaOf } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import { proposeKeys } from "@/lib/meanings/keys";
import { valueHints } from "@/lib/planner";
import { toolsFor } from "@/lib/tools/registry";
import { call, noteCodes, query } from "../query/ask";
import { AMOUNT, PERCENTILE_CALLS, PLANS, TOOL_CALLS } from "./plans";
import { sameData } from "./same-data";
import { hugeDataset, KINDS } from "./warehouses";

const data = await sameData();
type Result = Awaited<ReturnType<typeof call>>;

/** Engines add doubles in different orders, so fractions need agree only to ten digits. */
function comparable({ columns, rows, rowCount }: Result) {
  const rounded = (cell: unknown) => (typeof cell === "number" ? Number(cell.toPrecision(10)) + 0 : cell);
  return {
    columns: columns.map(({ name, type }) => [name, type]),
    rows: rows.map((row) => row.map(rounded)),
    rowCount,
  };
}

describe.each(KINDS)("%s gives what a file gives", (kind) => {
  const { staff, joined } = data[kind];
  async function expectSame(tool: string, args: object) {
    const [expected, found] = [await call(data.file, tool, args), await call(staff, tool, args)];
    expect(expected.rowCount).toBeGreaterThan(0);
    expect(comparable(found), found.sql).toEqual(comparable(expected));
  }

  test.each(Object.entries(PLANS))("%s", (_, plan) => expectSame("query", plan));
  test.each(TOOL_CALLS)("%s %j", expectSame);

  test("sums of decimals, to the last digit", async () => {
    const plan = { measures: [{ fn: "sum", column: AMOUNT }] };
    expect((await query(staff, plan)).rows).toEqual((await query(data.file, plan)).rows);
  });

  test.each(PERCENTILE_CALLS)("percentiles in %s, or says that they are approximate", async (tool, args) => {
    if (kind === "postgres") return expectSame(tool, args);
    const [expected, found] = [await call(data.file, tool, args), await call(staff, tool, args)];
    expect(noteCodes(found)).toContain("percentile-approximate");
    const ratios = found.rows[0]?.map((cell, at) => Number(cell) / Number(expected.rows[0]?.[at]));
    expect(ratios).toEqual(expected.columns.map(() => expect.closeTo(1, 1)));
  });

  test("a join", async () => {
    const young = await query(data.file, {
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
    expect(summary).toMatch(/middle.*old/);
  });

  test("the top of an earlier result", async () => {
    const [expected, found] = await Promise.all(
      [data.file, staff].map(async (dataset) => {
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

  test("but no run_sql", async () => {
    expect(toolsFor(schemaOf(staff)).map(({ name }) => name)).not.toContain("run_sql");
    await expect(call(staff, "run_sql", { sql: "select 1" })).rejects.toMatchObject({ status: 400 });
  });
});
