import { fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readlinkSync } from "node:fs";
import { afterEach, expect, it, vi } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { deleteDataset } from "@/lib/datasets/repository";
import { prepareCall, runTool } from "@/lib/tools/run-tool";
import { datasetFromText } from "@/test/datasets";
import { giveBack, takeChild } from "./child";
import { sandboxEngine } from "./engine";

const ENDLESS = "select sum(hash(a.range + b.range)) from range(1000000) a, range(1000000) b";
const dataset = await datasetFromText("pets.csv", "Name,Weight\nRex,30\nTom,4\n");
const run = (sql, on = dataset) => runTool(on, { tool: "run_sql", args: { sql } }, { user: LOCAL_USER });

async function streamed(sql) {
  const rows = [];
  for await (const batch of sandboxEngine(dataset, LOCAL_USER.id).stream(sql)) rows.push(...batch);
  return rows;
}

afterEach(() => vi.unstubAllEnvs());

it("stops a runaway at the time limit", async () => {
  await run("select 1");
  vi.stubEnv("ASKFRAME_QUERY_SECONDS", "1");
  await expect(run(ENDLESS)).rejects.toMatchObject({ detail: { code: "query-timeout" } });
});

it("answers others beside a runaway, and stops it on request", async () => {
  const stop = new AbortController();
  const ready = await prepareCall(dataset, { tool: "run_sql", args: { sql: ENDLESS } });
  const runaway = runTool(dataset, ready.call, { user: LOCAL_USER, signal: stop.signal }, ready).catch(
    (error) => error,
  );
  expect((await run("select count(*) from pets")).rows).toEqual([[2]]);
  stop.abort();
  expect(await runaway).toMatchObject({ status: 499 });
});

it("keeps a place for another reader of the dataset beside one user's runaways, and stops those that wait", async () => {
  vi.stubEnv("ASKFRAME_QUERY_SECONDS", "3600");
  const [running, waiting] = [new AbortController(), new AbortController()];
  const ready = await prepareCall(dataset, { tool: "run_sql", args: { sql: ENDLESS } });
  const runaway = ({ signal }) =>
    runTool(dataset, ready.call, { user: LOCAL_USER, signal }, ready).catch((error) => error);
  const runaways = [running, running, running, running].map(runaway);
  const reader = { id: "reader", name: "Reader", admin: false };
  expect((await runTool(dataset, { tool: "run_sql", args: { sql: "select 7" } }, { user: reader })).rows).toEqual([
    [7],
  ]);
  const last = runaway(waiting);
  waiting.abort();
  expect(await last).toMatchObject({ status: 499 });
  running.abort();
  await Promise.all(runaways);
});

it("pages and streams a PIVOT on all values", async () => {
  const { sql, rows, rowCount } = await run("pivot (select range // 2 as k, range % 2 as v from range(3000)) on v");
  expect([rowCount, (await streamed(sql)).slice(0, 1000)]).toEqual([1500, rows]);
});

it("ends a query whose real memory passes the limit, and goes on", async () => {
  for (const child of [takeChild(), takeChild()]) child.kill("SIGKILL");
  vi.stubEnv("ASKFRAME_QUERY_MEMORY_MB", "100");
  await expect(run("select md5(repeat('x', 900000000 + Weight)) from pets")).rejects.toMatchObject({
    detail: { code: "query-memory" },
  });
  expect((await run("select 1")).rows).toEqual([[1]]);
});

it("limits the rows and the text of a result", async () => {
  await expect(run("from range(1000000000000)")).rejects.toMatchObject({ detail: { code: "sql-too-many-rows" } });
  await expect(run("select repeat('x', 40000) from range(1000)")).rejects.toMatchObject({
    detail: { code: "sql-too-wide" },
  });
});

it("streams every row in the order of the first page", async () => {
  const result = await run("select range % 5000 as k, count(*) from range(300000) group by all");
  const rows = await streamed(result.sql);
  expect([result.rowCount, rows.length]).toEqual([5000, 5000]);
  expect(rows.slice(0, 1000)).toEqual(result.rows);
});

it("fails a stream that breaks after its first rows", async () => {
  await expect(streamed("select if(range < 400000, 1, error('late')) from range(500000)")).rejects.toThrow("late");
});

it("ends a download that nobody reads, with an error and not a short file", async () => {
  const batches = sandboxEngine(dataset, LOCAL_USER.id).stream("from range(100000)")[Symbol.asyncIterator]();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  await batches.next();
  vi.advanceTimersByTime(61_000);
  vi.useRealTimers();
  await expect(batches.next()).rejects.toMatchObject({ detail: { code: "sql-crashed" } });
});

it.runIf(process.platform === "linux")("lets go of a deleted dataset", async () => {
  const doomed = await datasetFromText("doomed.csv", "a,b\nx,2\n");
  await run("from doomed", doomed);
  const child = takeChild();
  const folder = `/proc/${child.pid}/fd`;
  const holdsIt = () => readdirSync(folder).some((fd) => readlinkSync(`${folder}/${fd}`).includes(doomed.id));
  expect(holdsIt()).toBe(true);
  await deleteDataset(doomed.id);
  await expect.poll(holdsIt).toBe(false);
  giveBack(child);
});

it("ends with its parent, even in the middle of a query", async () => {
  const child = fork("dist/sql-sandbox.js", { execArgv: [] });
  child.send({ kind: "rehearse", ddl: "select 1", sql: "select 1" });
  await once(child, "message");
  child.send({ kind: "rehearse", ddl: "select 1", sql: ENDLESS }, () => child.disconnect());
  expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
});

it("ends with a parent that went while it was loading", async () => {
  const child = fork("dist/sql-sandbox.js", { execArgv: [] });
  child.disconnect();
  expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
});
