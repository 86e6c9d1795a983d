import { describe, expect, test } from "vitest";
import { GET as completions } from "@/app/api/datasets/[id]/completions/route";
import { GET as suggestions } from "@/app/api/datasets/[id]/suggestions/route";
import { callRoute } from "@/test/call-route";
import { datasetFromFile, datasetFromText } from "@/test/datasets";
import { plan, run } from "@/test/planner";
import { nextQuestions, starterQuestions } from "./questions";

const sales = await datasetFromFile("data/sales.csv");
const datasets = [
  sales,
  await datasetFromFile("data/employees.csv"),
  await datasetFromFile("test/fixtures/planner/employees-zh.csv"),
  await datasetFromText("notes.csv", "note\nred\nblue"),
];

describe.each(["en", "zh"])("in %s", (locale) => {
  test.each(datasets)(
    "every starter on $name is answered, and so is every question after it",
    async (dataset) => {
      const starters = starterQuestions(dataset, locale);
      expect(starters.length).toBeGreaterThan(1);
      for (const starter of starters) {
        const [previous] = (await plan(dataset, starter)).calls;
        for (const next of nextQuestions(dataset, await run(dataset, previous), locale)) {
          const [call] = (await plan(dataset, next, { previous })).calls;
          expect(call, next).not.toEqual(previous);
          expect((await run(dataset, call)).summary, next).not.toHaveLength(0);
        }
      }
    },
    60_000,
  );
});

test("starters come in the reader's language", async () => {
  const reply = await callRoute(suggestions, { params: { id: sales.id }, headers: { "accept-language": "zh-CN" } });
  expect((await reply.json()).questions[0]).toBe("各 Region 的 Sales 合计");
});

test("completions give names, then values, then names by a later word", async () => {
  const complete = (prefix, id = sales.id) => callRoute(completions, { path: `/?prefix=${prefix}`, params: { id } });
  expect((await (await complete("eas")).json()).completions).toEqual([
    { text: "East", kind: "value", column: "Region" },
  ]);
  expect((await (await complete("da")).json()).completions.map(({ text }) => text)).toEqual([
    "Order Date",
    "Delivery Days",
  ]);
  expect((await complete("x".repeat(201))).status).toBe(400);
  expect((await complete("a", "missing")).status).toBe(404);
});
