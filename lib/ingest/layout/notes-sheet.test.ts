import { expect, test } from "vitest";
import { holdsNotes } from "./notes-sheet";

test.each([
  "Field,Description / Name,Who placed the order / Date,When it was placed",
  "Item,2024 / Price,3 / Cost,2 / Quantity,40",
  "Store,Keeper / Store 1,Ann / Store 2,Bo",
  "Name,Favourite Food / Ann Lee,Fish Pie / Bo Wu,Egg Rice",
  "What did you think of it? / The parcel came a week late / It was all that I hoped for",
  "地区,主管 / 华东地区,张伟 / 华北地区,李娜",
  "tweet / The parcel came a week late / It was all that I hoped for",
])("%s is a table, and no notes", (table) => {
  expect(holdsNotes(table.split(" / ").map((line) => line.split(",")))).toBe(false);
});
