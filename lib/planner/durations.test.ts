import { expect, test } from "vitest";
import { datasetFromText } from "@/test/datasets";
import { plan } from "@/test/planner";

const calls = await datasetFromText(
  "calls.csv",
  "Agent,Talk time,Score\nAnn,00:12:30,4\nBo,01:02:03,9\nCy,03:00:00,7\n",
);

test.each([
  ["how many rows have talk time over 2 hours", { op: "gt", value: 7200 }],
  ["rows with talk time under 0:30:00", { op: "lt", value: 1800 }],
  ["rows with talk time between 30 minutes and 2 hours", { op: "between", values: [1800, 7200] }],
  ["talk time超过30分钟的有多少", { op: "gt", value: 1800 }],
])("%s", async (question, condition) => {
  expect(await plan(calls, question)).toMatchObject({ calls: [{ args: { filters: [condition] } }] });
});

test.each(["rows with talk time over 2", "rows with score over 2 hours"])("%s is not guessed at", async (question) => {
  expect((await plan(calls, question)).kind).toBe("refusal");
});
