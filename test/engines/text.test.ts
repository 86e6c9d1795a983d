import { beforeAll, describe, expect, test } from "vitest";
import { valueHints } from "@/lib/agent/mentions";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import { listTables } from "@/lib/ingest/warehouse/tables";
import { columnValues } from "@/lib/query/column-values";
import { quoteText } from "@/lib/sql/quote";
import { query } from "../query/ask";
import { loadTable } from "./tables";
import { admin, connect, connectionBody, datasetOn, engineAt, KINDS } from "./warehouses";

const AWKWARD = [
  "\\",
  "a\\",
  "\\'",
  "\\' or 1 = 1 -- ",
  "\\n",
  "\\\\",
  "50\\%",
  '"',
  "`",
  "?",
  ":name",
  "$1",
  "/*",
  "#",
];
const LONG = "x".repeat(1500);
/** In order of code points. MySQL's usual collations take several of them for one. */
const ALIKE = ["A", "a", "a ", "ss", `${LONG}1`, `${LONG}2`, "ß", "á", "😀", "😁"];

describe.each(KINDS)("%s", (kind) => {
  let dataset: StoredDataset;
  const rowsOf = async (plan: object) => (await query(dataset, plan)).rows;

  beforeAll(async () => {
    await admin(kind, "create schema exact");
    const columns = [{ name: "word", type: kind === "mysql" ? "text" : "varchar" }];
    await loadTable(kind, "exact", { name: "alike", columns, rows: ALIKE.toReversed().map((word) => [word]) });
    await loadTable(kind, "exact", { name: "awkward", columns, rows: AWKWARD.map((word) => [word]) });
    dataset = await datasetOn(await connect(kind), ["exact", "alike"], ["exact", "awkward"]);
  });

  test.each(AWKWARD)("%s stays text", async (word) => {
    expect((await engineAt(kind).run(`select ${quoteText(word)}`)).rows).toEqual([[word]]);
    const found = (filter: object) =>
      rowsOf({ table: "awkward", filters: [{ column: "word", value: word, ...filter }], measures: [{ fn: "count" }] });
    const holding = AWKWARD.filter((one) => one.includes(word)).length;
    expect([await found({ op: "eq", key: {} }), await found({ op: "contains" })]).toEqual([[[1]], [[holding]]]);
    expect((await columnValues(dataset, { table: "awkward", column: "word", q: word })).values).toHaveLength(holding);
    expect((await listTables(connectionBody(kind), word, new AbortController().signal)).tables).toEqual([]);
  });

  test("a question's words are found among the stored values", async () => {
    expect(await valueHints("how many are SS?", dataset, engineFor(dataset))).toEqual([
      { typed: "SS", table: "alike", column: "word" },
    ]);
  });

  test("text is grouped, counted, sorted and joined letter for letter", async () => {
    const table = "alike";
    const sort = [{ column: "word" }];
    expect(await rowsOf({ table, groupBy: sort, sort })).toEqual(ALIKE.map((word) => [word, 1]));
    expect((await rowsOf({ table, select: ["word"], sort })).flat()).toEqual(ALIKE);
    expect(await rowsOf({ table, measures: [{ fn: "count_distinct", column: "word" }] })).toEqual([[ALIKE.length]]);
    const join = [{ table: "again", kind: "inner", on: [{ left: "word", right: "word" }] }];
    const steps = [{ name: "again", table, select: ["word"] }];
    expect(await rowsOf({ steps, table, join, measures: [{ fn: "count" }] })).toEqual([[ALIKE.length]]);
  });
});

test("MySQL reads old character sets, mixed collations and its own types", async () => {
  await admin(
    "mysql",
    `create table exact.legacy (city varchar(20) character set latin1, town varchar(20) character set gbk,
      status boolean, stock int unsigned, sold int unsigned, built year, mask bit(8), tags set('a', 'b'))`,
  );
  await admin("mysql", "insert into exact.legacy values ('Malmö', '北京', 3, 1, 5, 2024, 65, 'a,b')");
  const dataset = await datasetOn(await connect("mysql"), ["exact", "legacy"]);
  const { rows } = await query(dataset, {
    calculated: [{ name: "left over", formula: "stock - sold" }],
    filters: [
      { column: "city", op: "not_contains", value: "北京" },
      { column: "city", op: "ne", otherColumn: "town" },
    ],
    select: ["city", "town", "status", "left over", "built", "mask", "tags"],
  });
  expect(rows).toEqual([["Malmö", "北京", 3, -4, 2024, 65, "a,b"]]);
});

test("MySQL refuses a query whose function writes", async () => {
  await admin("mysql", "create function exact.wipe() returns int begin delete from exact.legacy; return 1; end");
  await expect(engineAt("mysql").run("select exact.wipe()")).rejects.toThrow("READ ONLY");
  expect(await admin("mysql", "select 1 from exact.legacy")).toHaveLength(1);
});
