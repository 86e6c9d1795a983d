import { beforeAll, describe, expect, test } from "vitest";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { noteCodes, query } from "../query/ask";
import { admin, connect, datasetOn, KINDS } from "./warehouses";

const TABLES = {
  postgres: {
    columns: "(id integer, amount numeric(9, 2), ratio double precision, due date, seen timestamptz, took interval)",
    rows: `(1, 1.25, 0.5, '2024-01-10', '2024-01-10 08:00Z', '1 day 02:00:00'),
      (2, 'NaN', 'Infinity', 'infinity', '-infinity', '-00:00:30.5'),
      (3, 2.5, 'NaN', '2024-02-20', '2024-02-21 08:00Z', '01:30:00')`,
    blanked: ["amount", "ratio", "due", "seen"],
  },
  mysql: {
    columns: "(id integer, amount decimal(9, 2), ratio double, due date, seen datetime, took time(1))",
    rows: `(1, 1.25, 0.5, '2024-01-10', '2024-01-10 08:00', '26:00:00'),
      (2, null, null, '0000-00-00', '2024-02-00 00:00', '-00:00:30.5'),
      (3, 2.5, null, '2024-02-20', '2024-02-21 08:00', '01:30:00')`,
    blanked: ["due", "seen"],
  },
  trino: {
    columns: "(id integer, amount real, ratio double, due date, seen timestamp, took interval day to second)",
    rows: `(1, 1.25, 0.5, date '2024-01-10', timestamp '2024-01-10 08:00', interval '26' hour),
      (2, cast(nan() as real), infinity(), null, null, interval -'30.5' second),
      (3, 2.5, nan(), date '2024-02-20', timestamp '2024-02-21 08:00', interval '90' minute)`,
    blanked: ["amount", "ratio"],
  },
};

describe.each(KINDS)("%s", (kind) => {
  const { columns, rows, blanked } = TABLES[kind];
  let dataset: StoredDataset;
  const answer = async (plan: object) => (await query(dataset, plan)).rows;

  beforeAll(async () => {
    await admin(kind, "create schema edge");
    await admin(kind, `create table edge.bills ${columns}`);
    await admin(kind, `insert into edge.bills values ${rows}`);
    dataset = await datasetOn(await connect(kind), ["edge", "bills"]);
  });

  test("NaN, infinity and zero dates are blanks, and a note names their columns", async () => {
    expect(dataset.notes).toEqual([{ code: "warehouse-odd-values", params: { table: "bills", columns: blanked } }]);
    const filters = [{ column: "id", op: "eq", value: 2 }];
    expect(await answer({ select: ["amount", "ratio", "due", "seen"], filters })).toEqual([[null, null, null, null]]);
  });

  test("they spoil no sum, extreme, period or difference", async () => {
    const measures = [
      { fn: "sum", column: "amount" },
      { fn: "avg", column: "ratio" },
      { fn: "max", column: "due" },
      { fn: "min", column: "seen" },
      { fn: "sum", column: "late" },
    ];
    const calculated = [{ name: "late", formula: "seen - due" }];
    expect(await answer({ calculated, measures })).toEqual([[3.75, 0.5, "2024-02-20", "2024-01-10T08:00:00", 1]]);
    const months = await answer({ groupBy: [{ column: "due", grain: "month" }] });
    expect(months.map(([month]) => month)).toEqual(["2024-01-01", "2024-02-01", null]);
    const filters = [{ column: "due", op: "gt", value: "2024-02-01" }];
    expect(await answer({ filters, measures: [{ fn: "count" }] })).toEqual([[1]]);
  });

  test("an answer that uses such a column says so", async () => {
    const notesOf = async (column: string) => noteCodes(await query(dataset, { measures: [{ fn: "max", column }] }));
    expect(await notesOf(blanked[0])).toContain("warehouse-odd-cells");
    expect(await notesOf("id")).toEqual([]);
  });

  test.runIf(kind === "postgres")("a period still reads only its own partition", async () => {
    await admin(
      kind,
      `create table edge.sales (sold date) partition by range (sold);
      create table edge.early partition of edge.sales for values from (minvalue) to ('2024-01-01');
      create table edge.recent partition of edge.sales default;
      insert into edge.sales values ('2023-05-01'), ('2024-05-01'), ('infinity')`,
    );
    const sales = await datasetOn(await connect(kind), ["edge", "sales"]);
    const filters = [{ column: "sold", op: "gte", value: "2024" }];
    const { rows, sql } = await query(sales, { filters, measures: [{ fn: "count" }] });
    expect(rows).toEqual([[1]]);
    expect(String(await admin(kind, `explain ${sql}`)).match(/early|recent/g)).toEqual(["recent"]);
  });

  test("a span of time is a duration, which adds and sorts", async () => {
    expect(dataset.tables[0]?.columns.at(-1)).toMatchObject({ type: "number", format: { style: "duration" } });
    expect((await answer({ select: ["took"], sort: [{ column: "took" }] })).flat()).toEqual([-30.5, 5400, 93_600]);
    const total = await query(dataset, { measures: [{ fn: "sum", column: "took" }] });
    expect(total).toMatchObject({ rows: [[98_969.5]], columns: [{ format: { style: "duration" } }] });
  });
});
