import { expect, test } from "vitest";
import { contents, readFile } from "@/test/read-file";

async function tablesOf(lines: string[]) {
  const { dataset } = await readFile(lines);
  return Promise.all(dataset.tables.map((_, index) => contents(dataset, index)));
}

test("tables side by side each keep their own rows and totals", async () => {
  const [left, right] = await tablesOf([
    "Region,Sales,,Product,Units",
    "North,120,,Pen,7",
    "South,340,,Ink,9",
    "East,15,,Total,16",
    "West,25,,,",
    "Total,500,,,",
  ]);
  expect([left.names, left.rows.length]).toEqual([["Region", "Sales"], 4]);
  expect([right.names, right.rows.flat()]).toEqual([
    ["Product", "Units"],
    ["Pen", 7, "Ink", 9],
  ]);
  expect(left.codes).toEqual(["tables-side-by-side", "totals", "totals"]);
});

test.each([
  ["the same names", ["姓名,分数,,姓名,分数", "张伟,90,,王芳,71", "李娜,85,,赵强,64"], [2, 2]],
  ["the same names over figures", ["t,V,,t,V", "0,1.5,,0,2.5", "1,1.6,,2,2.7", "2,1.9,,4,2.2"], [3, 3]],
  ["a title each", ["Income,,,Costs,", "Client,Paid,,Item,Cost", "Acme,5,,Rent,3", "Bolt,8,,Fuel,1"], [2, 2]],
  ["headers at different heights", ["Client,Paid,,,", "Acme,5,,Item,Cost", "Bolt,8,,Rent,3", ",,,Fuel,1"], [2, 2]],
  [
    "a summary before a long list",
    [
      "Shop,Sum,,Day,Shop,Sales",
      "A,1,,2024-01-05,A,1",
      "B,2,,2024-01-05,B,2",
      ...Array(1500).fill(",,,2024-01-06,C,3"),
    ],
    [1502, 2],
  ],
])("they are told apart by %s", async (_, lines, lengths) => {
  expect((await tablesOf(lines)).map(({ rows }) => rows.length)).toEqual(lengths);
});

test.each([
  ["an unused column", ["Day,Paid,,Supplier,Tax", "2024-03-14,50,,Acme,10", "2024-03-15,25,,Bolt,5", "Total,75,,,"]],
  ["spaced groups", [",Men,,,Women,", "Area,Count,Share,,Count,Share", "North,10,0.4,,15,0.6", "South,12,0.5,,9,0.5"]],
  ["figures that end early", ["Year,Plan,,Actual,Gap", "2022,5,,6,1", "2023,6,,9,3", "2024,7,,8,1", "2025,8,,,"]],
  ["occasional remarks", ["Item,Cost,,Checked by,Hours", "a,1,,,", "b,2,,Ann,2", "c,4,,,", "d,8,,Bo,1", "e,3,,Cy,4"]],
  [
    "a title above one side",
    ["Payments,,,,", "Day,Paid,,Supplier,Tax", "2024-03-14,50,,Acme,10", "2024-03-15,25,,Bolt,5"],
  ],
])("a table with %s stays whole", async (_, lines) => {
  expect(await tablesOf(lines)).toHaveLength(1);
});
