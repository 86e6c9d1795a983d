import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { datasetFromFile } from "@/test/datasets";
import { plan, run, sketch } from "@/test/planner";

const datasets = new Map();

// "# name" opens a file. A line is a question and the sketches of all its readings; after ">" it follows up the first.
let file = "";
const cases = readFileSync("test/fixtures/planner/doubts.txt", "utf8")
  .trim()
  .split("\n")
  .flatMap((line) => {
    const [text, expected] = line.split(" => ");
    if (line[0] === "#") file = line.slice(2);
    return expected ? { file, question: text.replace(/^> /, ""), follows: text[0] === ">", expected } : [];
  });

let previous: unknown;
test.each(cases)("$file: $question", async ({ file, question, follows, expected }) => {
  if (!datasets.has(file)) datasets.set(file, await datasetFromFile(file));
  const dataset = datasets.get(file);
  const planned = await plan(dataset, question, { previous: follows ? previous : undefined });
  const readings = planned.calls ? [planned.calls] : (planned.choice?.options.map(({ calls }) => calls) ?? []);
  previous = readings[0]?.[0];
  expect(readings.map((calls) => sketch({ kind: "calls", calls })).join(" | ") || planned.kind).toBe(expected);
  for (const [call] of readings) expect((await run(dataset, call)).summary).not.toHaveLength(0);
});
