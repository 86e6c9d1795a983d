import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { calls, says, startModel } from "./model-server";

test("the scorer tells right, wrong and declined answers apart", async () => {
  const server = await startModel();
  const byRegion = { groupBy: [{ column: "region" }], measures: [{ fn: "sum", column: "amount" }] };
  server.reply = ({ messages }) => {
    const last = messages.at(-1);
    return last?.role !== "user" || last.content.includes("Which regions") ? says("Well.") : calls(["query", byRegion]);
  };
  const args = ["--import", "tsx", "scripts/score.ts", "test/fixtures/questions/questions.jsonl"];
  const env = { ...process.env, ...server.env, INIT_CWD: "." };
  const { stdout } = await promisify(execFile)(process.execPath, args, { env }).finally(server.close);
  expect(stdout.match(/^\w+(?=\t)/gm)).toEqual(["wrong", "right", "declined", "right"]);
});
