import { expect, test } from "vitest";
import { cellTexts } from "@/lib/present/cell-texts";
import { sortRows } from "@/lib/present/sort-rows";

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
