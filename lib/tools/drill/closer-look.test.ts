import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { datasetFromText } from "@/test/datasets";
import { call } from "@/test/query/ask";
import { outlineOf } from "../outline";
import { closerLook } from "./closer-look";

// The sample, with the channel of every third order left blank.
const lines = readFileSync("data/sales.csv", "utf8").split("\n");
const text = lines.map((line, at) => (at % 3 === 1 ? line.split(",").with(5, "").join() : line)).join("\n");
const dataset = await datasetFromText("sales.csv", text);
const scope = (await outlineOf(dataset, { tool: "query" }, "en")).reach;
const filters = [{ column: "Region", op: "ne", value: "North" }];

async function looksAt(tool, args) {
  const result = await call(dataset, tool, { ...args, filters });
  const leads = result.rows.map((row) => closerLook(result, row, scope));
  expect(result.chartData.rows.map((row) => closerLook(result, row, scope))).toEqual(leads.slice(0, 12));
  const opened = await Promise.all(
    leads.map(({ tool, args }) => call(dataset, tool, JSON.parse(JSON.stringify(args)))),
  );
  return result.rows.map((row, at) => ({
    finding: Object.fromEntries(result.columns.map(({ name }, place) => [name, row[place]])),
    opened: opened[at],
  }));
}

const holds = ({ rows }, figure) => expect(rows.flat()).toContainEqual(expect.closeTo(figure, 4));

test.each([
  ["Profit", "Category", "Sales", "correlate"],
  ["Returned", "Category", "Sales", "compare_groups"],
])("each driver of %s opens, under the same filters", async (column, category, amount, amountTool) => {
  const looks = await looksAt("key_drivers", { column });
  const lookAt = (name) => looks.find(({ finding }) => finding.driver === name);
  holds(lookAt(category).opened, lookAt(category).finding.in_group);
  expect(lookAt(amount).opened.call.tool).toBe(amountTool);
});

test("each kind of highlight opens a result that holds its figure", async () => {
  const looks = await looksAt("highlights", {});
  for (const { finding, opened } of looks) {
    if (finding.group === "Channel = ∅" && finding.column === "Channel") expect(opened.rowCount).toBe(finding.rows);
    else if (opened.call.tool === "query" && finding.proportion) {
      const totals = opened.rows.map(([, total]) => total);
      expect(Math.max(...totals) / totals.reduce((a, b) => a + b)).toBeCloseTo(finding.proportion);
    } else holds(opened, finding.mean ?? finding.proportion ?? finding.total ?? finding.r);
  }
  expect(new Set(looks.map(({ opened }) => opened.call.tool))).toEqual(
    new Set(["compare_groups", "correlate", "query"]),
  );
});
