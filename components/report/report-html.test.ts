import { expect, test } from "vitest";
import { reportHtml } from "./report-html";

const MARKUP = '"><b>bold</b>';
const result = (rows, rowCount = rows.length) => ({
  columns: [{ name: MARKUP, type: "text" }],
  rows,
  rowCount,
  summary: MARKUP,
  notes: [{ code: "note", message: MARKUP }],
  sql: MARKUP,
  stale: true,
});

test("users' text stays text wherever it appears", () => {
  const items = [[[MARKUP]], [[MARKUP], [MARKUP]]].map((rows) => ({
    heading: MARKUP,
    text: MARKUP,
    svg: MARKUP,
    result: result(rows),
  }));
  const page = reportHtml({ title: MARKUP, locale: "en", items }, new Date());
  expect(page).not.toContain("<b>");
  expect(page.match(/&#34;&#62;&#60;b&#62;bold/g)).toHaveLength(19);
});

test("says when a table is cut short or its data has changed", () => {
  const items = [{ result: result(Array(1000).fill(["a"]), 12_345) }];
  const page = reportHtml({ title: "报告", locale: "zh", items }, new Date());
  expect(page.match(/<td>/g)).toHaveLength(50);
  expect(page).toContain("仅显示前 50 行（共 12,345 行）。");
  expect(page).toContain("数据已有更新");
});
