import { expect, test, vi } from "vitest";
import { ask, scriptedModel } from "@/test/chat";
import { datasetFromFile } from "@/test/datasets";
import { CALLS_AT_ONCE } from "./calls";

// Each run is held until the test lets it go.
const held = vi.hoisted(() => ({ started: 0, until: Promise.resolve() }));
vi.mock("@/lib/tools/run-tool", async (original) => {
  const real = await original();
  function runTool(...args) {
    held.started++;
    return held.until.then(() => real.runTool(...args));
  }
  return { ...real, runTool };
});

const model = await scriptedModel();

test("calls run side by side up to a cap, and the model's next request does not wait for them", async () => {
  const { id } = await datasetFromFile("data/employees.csv");
  let release = () => {};
  held.until = new Promise((resolve) => {
    release = resolve;
  });
  const limits = [1, 2, 3, 4, 5, 6, 7];
  model.willCall(...limits.map((limit) => ["query", { limit }]));
  const answer = ask(id, "Seven lists");
  await expect.poll(() => model.requests).toHaveLength(2);
  expect(held.started).toBe(CALLS_AT_ONCE);
  release();
  expect((await answer).results.map(({ rowCount }) => rowCount)).toEqual(limits);
});
