import { existsSync, readdirSync, readFileSync } from "node:fs";
import { clientOf } from "../helpers/client";
import { COUNT_AND_SUM, ledger, totalsOf } from "../helpers/ledger";
import { expect, test } from "../helpers/test";

const ENDLESS = { sql: "select count(*) from range(10000000000000) where hash(range) = 1" };
const upTo = (value: number) => ({ ...COUNT_AND_SUM, filters: [{ column: "amount", op: "lte", value }] });
const times = <T>(count: number, work: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => work(index)));

test("fifty analysts at once on a million rows each get their own right answers", async ({ startApp }) => {
  const client = clientOf(await startApp());
  const { id } = await client.upload("ledger.csv", ledger(1_000_000));
  await times(50, async (analyst) => {
    for (let question = 0; question < 5; question++) {
      const bound = 500_000 + analyst * 9000 + question;
      expect((await client.tool(id, "query", upTo(bound))).rows).toEqual(totalsOf(bound));
    }
  });
});

test("an overload is queued or clearly refused", async ({ startApp }) => {
  const client = clientOf(await startApp());
  const { id } = await client.upload("ledger.csv", ledger(100_000));
  await times(800, async (index) => {
    const outcome = await client.tool(id, "query", upTo(index + 1)).catch((error) => error);
    if (outcome.rows) expect(outcome.rows).toEqual(totalsOf(index + 1));
    else expect(outcome).toMatchObject({ status: 503, code: "overloaded" });
  });
});

test("runaway queries are stopped, and hold nobody else up", async ({ startApp }) => {
  const client = clientOf(await startApp({ ASKFRAME_QUERY_SECONDS: "6" }));
  let ended = 0;
  const runaways = times(2, async () => {
    await expect(client.tool("employees", "run_sql", ENDLESS)).rejects.toMatchObject({ code: "query-timeout" });
    ended++;
  });
  expect((await client.ask("employees", "average salary")).results[0].rows).toEqual([[81250.1875]]);
  expect((await client.tool("employees", "run_sql", { sql: "select count(*) from employees" })).rows).toEqual([[8]]);
  expect(ended).toBe(0);
  await runaways;
});

test("a query that wants too much memory fails alone", async ({ startApp }) => {
  const client = clientOf(await startApp({ ASKFRAME_QUERY_MEMORY_MB: "256" }));
  const greedy = client.tool("employees", "run_sql", { sql: "select length(repeat(Name, 400000000)) from employees" });
  await expect(greedy).rejects.toMatchObject({ status: 422, message: expect.stringMatching(/memory/) });
  expect((await client.tool("employees", "run_sql", { sql: "select count(*) from employees" })).rows).toEqual([[8]]);
});

test("memory, open files and threads stay bounded over many datasets", async ({ startApp }) => {
  test.skip(!existsSync("/proc/self/fd"), "It reads Linux's /proc.");
  test.setTimeout(300_000);
  const app = await startApp();
  const client = clientOf(app);
  async function usageAfter(datasets: number) {
    for (let made = 0; made < datasets; made++) {
      const { id } = await client.upload("ledger.csv", ledger(2000));
      for (let bound = 1; bound <= 5; bound++) await client.tool(id, "query", upTo(bound));
    }
    const megabytes = Number(readFileSync(`/proc/${app.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1]) / 1024;
    const count = (folder: string) => readdirSync(`/proc/${app.pid}/${folder}`).length;
    return { megabytes, files: count("fd"), threads: count("task") };
  }
  const [early, late] = [await usageAfter(40), await usageAfter(160)];
  expect(late.files).toBeLessThan(early.files + 10);
  expect(late.threads).toBeLessThan(early.threads + 10);
  expect(late.megabytes).toBeLessThan(early.megabytes + 250);
});
