import { describe, expect, test } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { findingsOf } from "@/lib/cleaning/findings";
import { keepSteps } from "@/lib/ingest/cleaning/keep";
import { reviewTable } from "@/lib/ingest/review";
import { chooseTables } from "@/lib/ingest/warehouse/datasets";
import { columnValues } from "@/lib/query/column-values";
import { datasetFromTables } from "../datasets";
import { query } from "../query/ask";
import { csvOf, loadTable } from "./tables";
import { admin, connect, datasetOn, KINDS } from "./warehouses";

const tableOf = (name, types, rows) => ({
  name,
  columns: Object.entries(types).map(([name, type]) => ({ name, type })),
  rows,
});
const twice = [1, "Acme Inc", "Austin, TX", "x; y", 10.5, "2024-01-05", "$1,200.50"];
const TABLES = [
  tableOf(
    "deals",
    {
      id: "integer",
      firm: "varchar",
      place: "varchar",
      tags: "varchar",
      amount: "decimal(9, 2)",
      due: "date",
      note: "varchar",
    },
    [
      twice,
      [2, "ACME", "Paris, IDF, FR", "y;;z", 50, "2024-03-01", "2024/3/9"],
      [2, "O'Neil", "Rome", null, -1, "2024-02-01", "ann@Mail.example.com"],
      [3, "远山", null, "x", 70, null, "item A-12 of 3"],
      [4, null, null, null, null, null, "20240310"],
      [5, "Hooli", "Oslo", "z", 7, "2024-04-02", "none"],
      twice,
    ],
  ),
  tableOf("firms", { firm: "varchar", sector: "varchar" }, [
    ["Acme", "Tools"],
    ["远山", "Web"],
  ]),
];
const MERGE = {
  op: "merge",
  column: "firm",
  spellings: [
    { name: "Acme", values: ["ACME", "Acme Inc"] },
    { name: "O’Neil", values: ["O'Neil"] },
  ],
};
const LOOKUP = { op: "lookup", column: "firm", from: "firms", columns: ["sector"] };
const STEPS = [
  { op: "dedupe" },
  { op: "dedupe", columns: ["id"], column: "due", keep: "last" },
  { op: "dedupe", keep: "repeated" },
  MERGE,
  { op: "replace", column: "amount", filters: [{ column: "amount", op: "lt", value: 0 }] },
  { op: "fill", column: "due", value: "2024-12-31" },
  { op: "split", column: "place", separator: ", ", as: ["city", "rest"] },
  { op: "unlist", column: "tags", separator: ";" },
  { op: "extract", column: "note", part: "domain" },
  { op: "extract", column: "note", part: "number" },
  { op: "extract", column: "place", part: "after", value: "," },
  { op: "bucket", column: "amount", buckets: [{ name: "low", upTo: 50 }, { name: "high" }] },
  { op: "formula", as: ["double"], formula: "amount * 2" },
  { op: "rename", column: "firm", as: ["Account"] },
  { op: "retype", column: "note", type: "number" },
  { op: "retype", column: "note", type: "date" },
  { op: "hide", columns: ["note"] },
  { op: "drop", filters: [{ column: "due", op: "period", value: "2024-01" }] },
  LOOKUP,
];
const file = await datasetFromTables(Object.fromEntries(TABLES.map((table) => [`${table.name}.csv`, csvOf(table)])));
const PATHS = TABLES.map(({ name }) => ["dirty", name]);

async function dirtyOn(kind) {
  await admin(kind, "create schema dirty");
  for (const table of TABLES) await loadTable(kind, "dirty", table);
  return connect(kind);
}
const connections = Object.fromEntries(await Promise.all(KINDS.map(async (kind) => [kind, await dirtyOn(kind)])));
const rowsOf = async (dataset, clean = undefined) =>
  (await query(dataset, { table: "deals", clean })).rows.map((row) => JSON.stringify(row)).sort();

describe.each(KINDS)("%s cleans as a file does", async (kind) => {
  const dataset = await datasetOn(connections[kind], ...PATHS);

  test.each(STEPS)("%j", async (step) => {
    expect(await rowsOf(dataset, [step])).toEqual(await rowsOf(file, [step]));
  });

  test("it finds the same", async () => {
    const brief = async (one) => (await findingsOf(one, one.tables[0], true)).map(({ kind, rows }) => [kind, rows]);
    expect(await brief(dataset)).toEqual(await brief(file));
  });

  test("kept steps are part of every query, outlast a new reading of the table, and write nothing", async () => {
    const steps = [{ op: "dedupe" }, MERGE, LOOKUP];
    const kept = await keepSteps(await datasetOn(connections[kind], ...PATHS), "deals", steps);
    expect(await rowsOf(kept)).toEqual(await rowsOf(file, steps));
    const filters = [{ column: "firm", op: "eq", value: "acme" }];
    expect((await query(kept, { table: "deals", filters, measures: [{ fn: "sum", column: "amount" }] })).rows).toEqual([
      [60.5],
    ]);
    expect((await columnValues(kept, { table: "deals", column: "firm", q: "ac" })).values).toEqual([
      { value: "Acme", count: 2 },
    ]);
    expect((await reviewTable(kept, kept.tables[0])).rows).toHaveLength(6);
    const again = await chooseTables(
      LOCAL_USER,
      connections[kind],
      { tables: PATHS, datasetId: kept.id },
      AbortSignal.timeout(60_000),
    );
    expect(await rowsOf(again)).toEqual(await rowsOf(file, steps));
    expect(await rowsOf(await keepSteps(again, "deals", []))).toEqual(await rowsOf(file));
  });
});
