import { expect, test } from "vitest";
import { inUnit } from "@/lib/present/amounts";
import { cellTexts } from "@/lib/present/cell-texts";
import { sortRows } from "@/lib/present/sort-rows";
import { inGroups, subtotalAfter } from "@/lib/present/subtotals";

const one = (cells) => cells.map((cell) => [cell]);

test("sorts long integers exactly and text as people do, with blanks last both ways", () => {
  const sorted = (type, cells, desc) => sortRows(one(cells), [{ name: "a", type }], { column: "a", desc }, "en").flat();
  const long = ["9007199254740993", "9007199254740992"];
  expect(sorted("integer", [null, ...long, 5], false)).toEqual([5, long[1], long[0], null]);
  expect(sorted("text", ["row 10", null, "Row 9"], true)).toEqual(["row 10", "Row 9", null]);
});

test("a column's decimals line up, without inventing digits", () => {
  const texts = (cells, format) => cellTexts([{ name: "a", type: "number", format }], one(cells), "en").flat();
  expect(texts([1200, 3.5, -7.125, 0.00042, null])).toEqual(["1,200.00", "3.50", "-7.13", "0.00042", "–"]);
  expect(texts([0.2, 0.125], { style: "percent" })).toEqual(["20.0%", "12.5%"]);
  expect(texts([1200, 3])).toEqual(["1,200", "3"]);
});

test("a unit scales the amounts that are large enough, and no year, count or share", () => {
  const columns = [
    { name: "金额", type: "number", format: { style: "currency", symbol: "元" } },
    { name: "Order ID", type: "integer" },
    { name: "笔数", type: "integer", fn: "count" },
  ];
  const rows = [
    [1_234_567, 50_001, 12],
    [-3, 50_002, 9],
  ];
  const unit = inUnit({ columns, rows, chart: { unit: "万" } }, (name, text) => `${name} ${text}`);
  expect(unit.columns.map(({ label }) => label)).toEqual(["金额 万元", undefined, undefined]);
  expect(cellTexts(unit.columns, rows.map(unit.scale), "zh")).toEqual([
    ["123.46", "50001", "12"],
    ["0.00", "50002", "9"],
  ]);
});

test("a subtotal follows the last row of its group, wherever the ranking put them", () => {
  const result = {
    rows: [
      ["a", "p", 9],
      [null, "p", 5],
      ["a", "q", 1],
    ],
    rowCount: 3,
    subtotals: [
      [null, null, 5],
      ["a", null, 10],
    ],
  };
  const rows = inGroups(result);
  expect(rows.map((row) => [row[2], subtotalAfter(row, rows, result)?.[2]])).toEqual([
    [9, undefined],
    [1, 10],
    [5, 5],
  ]);
});
