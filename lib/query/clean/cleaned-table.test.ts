import { expect, test } from "vitest";
import { updateMeanings } from "@/lib/datasets/repository";
import { datasetFromTables } from "@/test/datasets";
import { drill, follow } from "@/test/drill";
import { query } from "@/test/query/ask";

const FILES = {
  "deals.csv": [
    "Key,Firm,Place,Tags,Amount,Day,Note",
    'a,Acme,"Austin, TX",x; y,10,2024-01-05,"$1,200.50"',
    'a,Acme,"Austin, TX",x; y,10,2024-01-05,"$1,200.50"',
    'b,ACME Inc,"Paris, IDF, FR",y;;z,50,2024-03-01,"1,5"',
    "b,,Rome,,-1,2024-02-01,2024/3/9",
    ",Hooli,,;,70,,ann@Mail.example.com",
    ",Hooli,,x,,,item A-12 of 3",
  ].join("\n"),
  "firms.csv": "Firm,Sector\nAcme,Tools\nAcme,Tools\nHooli,Web\nOther,Web",
};
const dataset = await datasetFromTables(FILES);
const listed = async (clean, ...select) => (await query(dataset, { table: "deals", clean, select })).rows;
const columnOf = async (step, name) => (await listed([step], name)).flat();
const MERGE = { op: "merge", column: "Firm", spellings: [{ name: "Acme Group", values: ["Acme", "ACME Inc"] }] };
const TOTAL = [{ fn: "sum", column: "Amount" }];

test.each([
  [{ op: "dedupe" }, "Amount", [10, 50, -1, 70, null]],
  [{ op: "dedupe", columns: ["Key"] }, "Amount", [10, 50, 70, null]],
  [{ op: "dedupe", columns: ["Key"], keep: "last" }, "Amount", [10, -1, 70, null]],
  [{ op: "dedupe", columns: ["Key"], column: "Day" }, "Amount", [10, -1, 70, null]],
  [{ op: "dedupe", columns: ["Key"], keep: "repeated" }, "Amount", [10, 10, 50, -1]],
  [{ op: "drop", filters: [{ column: "Amount", op: "lt", value: 20 }] }, "Amount", [50, 70, null]],
  [{ op: "drop", filters: [{ column: "Firm", op: "eq", value: "Nobody" }] }, "Amount", [10, 10, 50, -1, 70, null]],
  [MERGE, "Firm", ["Acme Group", "Acme Group", "Acme Group", null, "Hooli", "Hooli"]],
  [{ op: "replace", column: "Amount", values: [-1, 70], value: 0.5 }, "Amount", [10, 10, 50, 0.5, 0.5, null]],
  [
    { op: "replace", column: "Amount", filters: [{ column: "Key", op: "eq", value: "b" }] },
    "Amount",
    [10, 10, null, null, 70, null],
  ],
  [{ op: "fill", column: "Key", value: "it's" }, "Key", ["a", "a", "b", "b", "it's", "it's"]],
  [{ op: "fill", column: "Firm" }, "Firm", ["Acme", "Acme", "ACME Inc", "ACME Inc", "Hooli", "Hooli"]],
  [{ op: "split", column: "Place", separator: "," }, "Place 2", ["TX", "TX", "IDF, FR", null, null, null]],
  [
    { op: "extract", column: "Note", part: "domain" },
    "Note domain",
    [null, null, null, null, "mail.example.com", null],
  ],
  [{ op: "extract", column: "Note", part: "number" }, "Note number", [1200.5, 1200.5, 1, 2024, null, 12]],
  [
    { op: "extract", column: "Place", part: "after", value: ", " },
    "Place part",
    ["TX", "TX", "IDF, FR", null, null, null],
  ],
  [
    { op: "extract", column: "Place", part: "pattern", value: "^(.)", as: ["I"] },
    "I",
    ["A", "A", "P", "R", null, null],
  ],
  [{ op: "retype", column: "Note", type: "number" }, "Note", [1200.5, 1200.5, null, null, null, null]],
  [{ op: "retype", column: "Note", type: "date" }, "Note", [null, null, null, "2024-03-09", null, null]],
  [{ op: "formula", as: ["Twice"], formula: "Amount * 2" }, "Twice", [20, 20, 100, -2, 140, null]],
  [{ op: "formula", as: ["N"], formula: "count(*) over (partition by Firm)" }, "N", [2, 2, 1, 1, 2, 2]],
  [{ op: "rename", column: "Amount", as: ["Sum"] }, "Sum", [10, 10, 50, -1, 70, null]],
  [
    { op: "lookup", column: "Firm", from: "firms", columns: ["Sector"] },
    "Sector",
    ["Tools", "Tools", null, null, "Web", "Web"],
  ],
  [{ op: "unlist", column: "Tags", separator: ";" }, "Tags", ["x", "y", "x", "y", "y", "z", null, null, "x"]],
])("%j", async (step, name, expected) => {
  const inOrder = (cells) => cells.map(String).sort();
  expect(inOrder(await columnOf(step, name))).toEqual(inOrder(expected));
});

test("buckets keep their order, and each edge falls where it was put", async () => {
  const buckets = [{ name: "Small", under: 10 }, { name: "Medium", upTo: 50 }, { name: "Large" }];
  const clean = [{ op: "bucket", column: "Amount", buckets, as: ["Size"] }];
  const { rows } = await query(dataset, { clean, groupBy: [{ column: "Size" }] });
  expect(rows).toEqual([
    ["Small", 1],
    ["Medium", 3],
    ["Large", 1],
    [null, 1],
  ]);
});

test("a merged name is found by its new name and by any of its old ones, in filters and formulas", async () => {
  for (const value of ["acme group", "ACME Inc", "Acme"]) {
    const filters = [{ column: "Firm", op: "eq", value }];
    const measures = [{ fn: "formula", formula: `sum(case when Firm = '${value}' then Amount end)` }];
    expect((await query(dataset, { clean: [MERGE], filters, measures: TOTAL })).rows).toEqual([[70]]);
    expect((await query(dataset, { clean: [MERGE], measures })).rows).toEqual([[70]]);
  }
});

test("a spelling that is in two groups doubles no row", async () => {
  const spellings = [
    { name: "A", values: ["Acme"] },
    { name: "B", values: ["Acme"] },
  ];
  expect(await listed([{ ...MERGE, spellings }], "Key")).toHaveLength(6);
});

test("the default filter and the drill-down see the cleaned rows", async () => {
  const { id } = await datasetFromTables(FILES);
  const defaultFilters = [{ table: "deals", filters: [{ column: "Amount", op: "gt", value: 0 }] }];
  const filtered = await updateMeanings(id, () => ({ defaultFilters }));
  const result = await query(filtered, {
    clean: [{ op: "dedupe" }, MERGE],
    groupBy: [{ column: "Firm" }],
    measures: TOTAL,
  });
  expect(result.rows).toEqual([
    ["Hooli", 70],
    ["Acme Group", 60],
  ]);
  const { rows } = await drill(filtered, result, result.rows[1], "sum_Amount");
  expect((await follow(filtered, rows[0].call)).rowCount).toBe(2);
});

test.each([
  [{ op: "split", column: "Place" }, /separator/],
  [{ op: "rename", column: "Key", as: ["amount"] }, /already a column/],
  [{ op: "merge", column: "Amount" }, /must hold text/],
  [{ op: "fill", column: "Day", value: "soon" }, /soon/],
  [{ op: "bucket", column: "Amount", buckets: [{ name: "a" }, { name: "b", under: 3 }] }, /lowest to highest/],
  [{ op: "lookup", column: "Firm", from: "deals", columns: ["Amount"] }, /different rows for one Firm/],
])("%j is refused", async (step, words) => {
  await expect(listed([step])).rejects.toThrow(words);
});
