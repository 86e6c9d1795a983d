// Scores the model that the environment names, or else the built-in planner. docs/reference/models.md describes the file.
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { LOCAL_USER } from "@/lib/accounts/access";
import { act } from "@/lib/agent/act";
import { toAnswer } from "@/lib/agent/chats/answer";
import { explain } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { importFile } from "@/lib/ingest/import-file";
import { openStore } from "@/lib/store/db";
import { holdsAnswer } from "./score/judge";
import { type Question, readQuestions } from "./score/questions";

type Verdict = "right" | "wrong" | "declined" | "failed";
type Outcome = { verdict: Verdict; text: string; events?: unknown };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    every: { type: "string", default: "1" },
    tool: { type: "string" },
    log: { type: "string" },
  },
});
const [file] = positionals;
if (!file || !/^[1-9]\d*$/.test(values.every)) {
  console.error("Usage: npm run score -- QUESTIONS.jsonl [--every N] [--tool required] [--log FILE]");
  process.exit(2);
}

// npm runs scripts in the package's folder.
const fromCaller = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path);
const datasetIds = new Map<string, string>();

async function datasetFor({ table, fileName = basename(table) }: Question): Promise<string> {
  const known = datasetIds.get(table);
  if (known) return known;
  const { id } = await importFile({ name: fileName, body: { path: table }, ownerId: LOCAL_USER.id });
  datasetIds.set(table, id);
  return id;
}

async function ask(question: Question): Promise<Outcome> {
  const { turn, view } = await act({
    user: LOCAL_USER,
    chatId: newId(),
    datasetId: await datasetFor(question),
    action: { type: "ask", text: question.question, tool: values.tool },
    headers: new Headers(),
    signal: new AbortController().signal,
  });
  const { status, text, results } = toAnswer(turn, view);
  const seen = { text, events: turn.events };
  if (status !== "answered" || results.length === 0) return { verdict: "declined", ...seen };
  // Only the last two count, so that trying everything earns nothing.
  return { verdict: results.slice(-2).some((result) => holdsAnswer(result, question)) ? "right" : "wrong", ...seen };
}

const questions = readQuestions(fromCaller(file)).filter((_, at) => at % Number(values.every) === 0);
const dataDir = mkdtempSync(join(tmpdir(), "askframe-score-"));
process.env.ASKFRAME_DATA_DIR = dataDir;
process.once("exit", () => rmSync(dataDir, { recursive: true, force: true }));
process.once("SIGINT", () => process.exit(130));
await openStore();

const tally = new Map<string, Record<Verdict, number>>();
for (const question of questions) {
  const started = performance.now();
  const outcome = await ask(question).catch((error): Outcome => ({ verdict: "failed", text: explain(error).message }));
  const seconds = (performance.now() - started) / 1000;
  console.log([outcome.verdict, question.id, `${seconds.toFixed(1)} s`, question.question].join("\t"));
  if (outcome.verdict === "failed") console.log(`\t${outcome.text}`);
  if (values.log) appendFileSync(fromCaller(values.log), `${JSON.stringify({ ...question, ...outcome, seconds })}\n`);
  const counts = tally.get(question.source) ?? { right: 0, wrong: 0, declined: 0, failed: 0 };
  counts[outcome.verdict]++;
  tally.set(question.source, counts);
}
console.table(Object.fromEntries(tally));
process.exit(0);
