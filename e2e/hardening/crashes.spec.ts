import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { launchApp } from "../helpers/app";
import { type Client, clientOf } from "../helpers/client";
import { COUNT_AND_SUM, ledger, totalsOf } from "../helpers/ledger";
import { expect, test } from "../helpers/test";

const KILLS = 50;
const UPLOAD_ROWS = 30_000;

/** Repeats `work` until the server is gone. Any failure that the server itself reports is a fault. */
async function untilKilled(work: () => Promise<void>) {
  try {
    for (;;) await work();
  } catch (error) {
    if (error.status) throw error;
  }
}

async function filesOf(dataDir: string, id: string) {
  return (await readdir(join(dataDir, "datasets", id), { recursive: true })).length;
}

test("killed at random moments, the server loses nothing acknowledged and keeps nothing half-written", async () => {
  test.setTimeout(15 * 60_000);
  const dataDir = await mkdtemp(join(tmpdir(), "askframe-kills-"));
  const upload = ledger(UPLOAD_ROWS);
  let app = await launchApp({ ASKFRAME_DATA_DIR: dataDir });
  const replaced = await clientOf(app).upload("replaced.csv", ledger(20_000));
  const wholeFolder = await filesOf(dataDir, replaced.id);
  const size = { acknowledged: 20_000, sent: 20_000 };

  async function checkDatasets(client: Client, acknowledged: string[]) {
    const { datasets } = await client.get("/api/datasets");
    const ids = datasets.map(({ id }) => id);
    expect(ids).toEqual(expect.arrayContaining([...acknowledged, replaced.id]));
    expect((await readdir(join(dataDir, "datasets"))).sort()).toEqual(ids.toSorted());
    expect(await readdir(join(dataDir, "tmp")).catch(() => [])).toEqual([]);
    for (const { id, tables, version } of datasets.filter(
      ({ id }) => !["employees", "sales", "staff", "sales-and-targets"].includes(id),
    )) {
      const { rowCount } = tables[0];
      expect(id === replaced.id ? [size.acknowledged, size.sent] : [UPLOAD_ROWS]).toContain(rowCount);
      // The filter makes it read the rows, not the stored profile.
      const everyRow = { ...COUNT_AND_SUM, filters: [{ column: "amount", op: "ne", value: 0.5 }] };
      expect((await client.tool(id, "query", everyRow)).rows).toEqual(totalsOf(rowCount));
      // A replaced original stays, for undoing the change.
      expect(await filesOf(dataDir, id)).toBe(wholeFolder + Number(version > 1));
      if (id === replaced.id) size.acknowledged = rowCount;
      else await client.json("DELETE", `/api/datasets/${id}`);
    }
  }

  try {
    const delays = fc.sample(fc.noBias(fc.integer({ min: 20, max: 900 })), { numRuns: KILLS, seed: 1 });
    for (const [kill, delay] of delays.entries()) {
      const sizeBefore = size.acknowledged;
      const client = clientOf(app);
      const uploads: string[] = [];
      const answers = [];
      const working = Promise.all([
        untilKilled(async () => void uploads.push((await client.upload("new.csv", upload)).id)),
        untilKilled(async () => {
          size.sent += 1;
          await client.json("PUT", `/api/datasets/${replaced.id}/tables/replaced?name=next.csv`, ledger(size.sent));
          size.acknowledged = size.sent;
        }),
        untilKilled(async () => {
          answers.push(await client.ask("employees", "average salary by department", answers[0]?.chatId));
          await sleep(20);
        }),
      ]);
      // However slow the machine, some kills must come after work of each kind was acknowledged.
      const leastAcknowledged = () => Math.min(uploads.length, answers.length, size.acknowledged - sizeBefore);
      if (kill % 5 === 0) await expect.poll(leastAcknowledged, { timeout: 60_000 }).toBeGreaterThan(0);
      await sleep(delay);
      await app.stop("SIGKILL");
      await working;

      app = await launchApp({ ASKFRAME_DATA_DIR: dataDir });
      const restarted = clientOf(app);
      await checkDatasets(restarted, uploads);
      if (answers.length > 0) {
        const chat = await restarted.send("GET", `/api/chats/${answers[0].chatId}`);
        for (const { results } of answers) expect(chat).toContain(results[0].id);
        expect((await restarted.ask("employees", "how many employees", answers[0].chatId)).status).toBe("answered");
      }
    }
  } finally {
    await app.stop();
    await rm(dataDir, { recursive: true });
  }
});
