import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isAppError } from "@/lib/base/errors";
import { schemaOf } from "@/lib/datasets/dataset";
import { updateMeanings } from "@/lib/datasets/repository";
import { atomsOf } from "@/lib/language/text";
import { findTool } from "@/lib/tools/registry";
import { datasetFromFile } from "@/test/datasets";
import { plan, run, sketch } from "@/test/planner";

const FIXTURES = "test/fixtures/planner";
const salesMeanings = JSON.parse(readFileSync("data/sales.meanings.json", "utf8"));
const datasets = {
  employees: await datasetFromFile("data/employees.csv"),
  "employees-zh": await datasetFromFile(`${FIXTURES}/employees-zh.csv`),
  sales: await updateMeanings((await datasetFromFile("data/sales.csv")).id, () => salesMeanings),
};

// A line is a question and a sketch of its plan. After ">" it follows up the line above.
const cases = Object.entries(datasets).flatMap(([name, dataset]) =>
  readFileSync(`${FIXTURES}/${name}.txt`, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(" => "))
    .map(([text, expected]) => ({
      name,
      dataset,
      question: text.replace(/^> /, ""),
      follows: text[0] === ">",
      expected,
    })),
);
const accepted = cases.filter(({ follows, expected }) => !follows && !/^(refusal|choice)$/.test(expected));

describe("everyday questions", () => {
  let previous: unknown;
  test.each(cases)("$name: $question", async ({ dataset, question, follows, expected }) => {
    const planned = await plan(dataset, question, { previous: follows ? previous : undefined });
    expect(sketch(planned)).toBe(expected);
    for (const call of planned.calls ?? []) {
      expect((await run(dataset, call)).summary).not.toHaveLength(0);
      previous = call;
    }
  });

  test("a whole question means the same in the middle of a chat", async () => {
    const previous = {
      tool: "query",
      args: { filters: [{ column: "Age", op: "gt", value: 99 }], measures: [{ fn: "count" }] },
    };
    for (const { dataset, question, expected } of accepted.filter(({ name }) => name === "employees")) {
      expect(sketch(await plan(dataset, question, { previous })), question).toBe(expected);
    }
  });
});

/** An accepted question, with a word put between two of its own or at either end. */
const withWord = (words) =>
  fc
    .tuple(fc.constantFrom(...accepted.filter(({ question }) => !question.includes('"'))), words, fc.nat())
    .map(([one, word, place]) => {
      const gaps = [0, ...atomsOf(one.question).map(({ end }) => end)];
      const at = gaps[place % gaps.length];
      return { ...one, word, at: at + 1, changed: `${one.question.slice(0, at)} ${word} ${one.question.slice(at)}` };
    });

test("an unknown word is never ignored", async () => {
  const invented = fc.stringMatching(/^(zq|xv|qj)[a-z]{2,8}$/);
  const real = fc.constantFrom(
    "approved",
    "cancelled",
    "remote",
    "senior",
    "net",
    "tomorrow",
    "已审批",
    "远程",
    "资深",
    "🙂",
    "^",
  );
  await fc.assert(
    fc.asyncProperty(withWord(fc.oneof(invented, real)), async ({ dataset, changed, at, word }) => {
      // A sign inside a name is part of its spelling.
      fc.pre(!/\p{sc=Han} \P{L} \p{sc=Han}/u.test(changed));
      const planned = await plan(dataset, changed);
      expect(planned.kind, changed).not.toBe("calls");
      // A choice has no marks, but it is no answer either.
      expect(planned.unknown?.some(({ start, end }) => start < at + word.length && end > at) ?? true, changed).toBe(
        true,
      );
    }),
    { numRuns: 400, seed: 7 },
  );
});

test("a negation, an alternative or a per is never filler", async () => {
  await fc.assert(
    fc.asyncProperty(
      withWord(fc.constantFrom("not", "except", "不", "除了")),
      async ({ dataset, changed, expected }) => {
        expect(sketch(await plan(dataset, changed)), changed).not.toBe(expected);
      },
    ),
    { numRuns: 300, seed: 7 },
  );
  for (const word of ["or", "per", "或"])
    expect((await plan(datasets.sales, `total sales ${word}`)).kind).toBe("refusal");
});

test("any jumble of known words gives a refusal, a choice or calls that a tool can check", async () => {
  const known = cases.filter(({ name }) => name === "sales").flatMap(({ question }) => question.split(" "));
  const { sales } = datasets;
  const previous = {
    tool: "query",
    args: { groupBy: [{ column: "Region" }], measures: [{ fn: "sum", column: "Sales" }] },
  };
  const jumble = fc.array(fc.constantFrom(...known), { maxLength: 6 }).map((words) => words.join(" "));
  await fc.assert(
    fc.asyncProperty(jumble, fc.boolean(), async (question, follows) => {
      const planned = await plan(sales, question, { previous: follows ? previous : undefined });
      for (const { tool, args } of planned.calls ?? []) {
        const failure = await (async () => findTool(tool).prepare(findTool(tool).parse(args), schemaOf(sales)))().then(
          () => undefined,
          (error) => error,
        );
        expect(
          !failure || (isAppError(failure) && failure.detail.code !== "bad-arguments"),
          `${question}: ${failure}`,
        ).toBe(true);
      }
    }),
    { numRuns: 400, seed: 7 },
  );
});
