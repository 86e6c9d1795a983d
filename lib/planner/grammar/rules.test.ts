import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { datasetFromFile } from "@/test/datasets";
import { plan } from "@/test/planner";
import { FILTER_RULES } from "./filter-rules";
import { MEASURE_RULES } from "./measure-rules";
import { NAME_RULES } from "./name-rules";
import { TIME_RULES } from "./time-rules";
import { VALUE_RULES } from "./value-rules";

const datasets = await Promise.all(["employees", "sales", "staff"].map((id) => datasetFromFile(`data/${id}.csv`)));
const previous = { tool: "query", args: { measures: [{ fn: "count" }] } };
const lines = readFileSync("lib/planner/grammar/examples.txt", "utf8").trim().split("\n");
const examples = new Map(lines.map((line) => line.split(": ")));
const rules = [NAME_RULES, TIME_RULES, VALUE_RULES, FILTER_RULES, MEASURE_RULES].flatMap((set) =>
  Object.keys(set).map((key) => ({ set, key, name: key.split(": ")[0] })),
);

test("every rule has a name of its own, and every example a rule", () => {
  expect(rules.map(({ name }) => name)).toEqual([...examples.keys()]);
});

test.each(rules)("the rule $name meets its example", async ({ set, key, name }) => {
  const reduce = set[key];
  set[key] = vi.fn(typeof reduce === "number" ? (_, ...words) => words[reduce] : reduce);
  for (const dataset of datasets) await plan(dataset, examples.get(name), { previous });
  expect(set[key]).toHaveBeenCalled();
});
