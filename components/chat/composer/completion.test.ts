import { expect, test } from "vitest";
import { completed, wordBefore } from "./completion";

test.each([
  ["average sal", "sal"],
  ["average s", ""],
  ["average salary ", ""],
  ["top 10", ""],
  ["各部门的平均薪", "薪"],
])("the word at the end of %j is %j", (text, word) => expect(wordBefore(text)).toBe(word));

test.each([
  ["average sal", "Salary", "average Salary"],
  ["sales by order da", "Order Date", "sales by Order Date"],
  ["sales by da", "Order Date", "sales by Order Date"],
  ["sales of a reg", "Sales Area Region", "sales of a Sales Area Region"],
  ["按客单", "客单价", "按客单价"],
])("%j completed with %j", (text, completion, whole) => expect(completed(text, completion)).toBe(whole));
