import { spawnSync } from "node:child_process";
import { mkdtemp, readdir, readFile, rm, statfs, writeFile } from "node:fs/promises";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchApp } from "../helpers/app";
import { type Client, clientOf } from "../helpers/client";
import { ledger } from "../helpers/ledger";
import { expect, test } from "../helpers/test";

const rowsOf = (client: Client, id: string) => client.tool(id, "query", {});
const names = async (client: Client) => (await client.get("/api/datasets")).datasets.map(({ name }) => name).sort();
const scratchFiles = (dataDir: string) => readdir(join(dataDir, "tmp")).catch(() => []);

test("a second server on the same data folder says so, and the first goes on", async ({ startApp }) => {
  const first = await startApp();
  await expect(launchApp({ ASKFRAME_DATA_DIR: first.dataDir })).rejects.toThrow(/already using the data folder/);
  expect((await rowsOf(clientOf(first), "employees")).rowCount).toBe(8);
});

test("a dropped upload leaves nothing behind", async ({ startApp }) => {
  const app = await startApp();
  const before = await names(clientOf(app));
  const headers = { "content-length": 50_000_000 };
  const upload = request(`${app.url}/api/datasets?name=cut.csv`, { method: "POST", headers }).on("error", () => {});
  upload.write(ledger(100_000));
  await expect.poll(() => scratchFiles(app.dataDir)).not.toEqual([]);
  upload.destroy();
  await expect.poll(() => scratchFiles(app.dataDir)).toEqual([]);
  expect(await names(clientOf(app))).toEqual(before);
  expect(app.output()).not.toMatch(/error/i);
});

test("a body that is refused half-way leaves its connection usable", async ({ startApp }) => {
  const { url } = await startApp({ ASKFRAME_MAX_UPLOAD_MB: "1" });
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const status = (method: string, path: string, body = "") =>
    new Promise((resolve, reject) => {
      const sent = request(url + path, { method, agent }, (reply) => resolve(reply.resume().statusCode));
      // Written apart from its end, so that its length is not announced.
      sent.on("error", reject).write(body);
      sent.end();
    });
  const refusals = { "/api/datasets?name=large.csv": 413, "/api/ask": 413, "/api/datasets?name=": 400 };
  for (const [path, refusal] of Object.entries(refusals)) {
    expect(await status("POST", path, ledger(300_000))).toBe(refusal);
    expect(await status("POST", "/api/datasets/employees/tools/query", "{}")).toBe(200);
  }
  agent.destroy();
});

for (const [damage, spoil] of Object.entries({
  "cut short": (bytes: Buffer) => bytes.subarray(0, 20_000),
  overwritten: (bytes: Buffer) => bytes.fill(7, 13_000),
  emptied: () => Buffer.alloc(0),
})) {
  test(`a dataset file that was ${damage} is named as the cause, and the rest stays usable`, async ({ startApp }) => {
    const { dataDir } = await startApp();
    const folder = join(dataDir, "inner");
    const writer = await startApp({ ASKFRAME_DATA_DIR: folder });
    const { id } = await clientOf(writer).upload("ledger.csv", ledger(5000));
    await writer.stop();
    const name = (await readdir(join(folder, "datasets", id))).find((file) => file.endsWith(".duckdb"));
    const file = join(folder, "datasets", id, name);
    await writeFile(file, spoil(await readFile(file)));

    const client = clientOf(await startApp({ ASKFRAME_DATA_DIR: folder }));
    await expect(rowsOf(client, id)).rejects.toMatchObject({ code: "dataset-damaged" });
    await expect(client.tool(id, "run_sql", { sql: "from ledger" })).rejects.toMatchObject({ code: "dataset-damaged" });
    expect((await rowsOf(client, "employees")).rowCount).toBe(8);
    await client.json("DELETE", `/api/datasets/${id}`);
  });
}

test("a full disk is named as the cause, and loses nothing", async () => {
  const dataDir = await mkdtemp(join(tmpdir(), "askframe-small-disk-"));
  const mounted = spawnSync("mount", ["-t", "tmpfs", "-o", "size=32m", "tmpfs", dataDir]).status === 0;
  if (!mounted) await rm(dataDir, { recursive: true });
  test.skip(!mounted, "Mounting a small disk takes root on Linux.");
  const app = await launchApp({ ASKFRAME_DATA_DIR: dataDir });
  try {
    const client = clientOf(app);
    const before = await names(client);
    const diskFull = { status: 507, code: "disk-full" };
    await expect(client.upload("large.csv", ledger(2_000_000))).rejects.toMatchObject(diskFull);
    expect(await scratchFiles(dataDir)).toEqual([]);

    // With room for the upload but not for its database, then with none at all.
    for (const room of [24_000, 0]) {
      await rm(join(dataDir, "filler"), { force: true });
      // Reading the log writes what waits for it, which would later take room or release the reserve.
      await client.get("/api/audit");
      const { bavail, bsize } = await statfs(dataDir);
      await writeFile(join(dataDir, "filler"), Buffer.alloc(bavail * bsize - room));
      await expect(client.upload("small.csv", ledger(1000))).rejects.toMatchObject(diskFull);
      expect(await names(client)).toEqual(before);
      expect((await rowsOf(client, "employees")).rowCount).toBe(8);
    }

    await rm(join(dataDir, "filler"));
    expect((await client.upload("small.csv", ledger(1000))).tables[0].rowCount).toBe(1000);
  } finally {
    await app.stop();
    spawnSync("umount", ["--lazy", dataDir]);
    await rm(dataDir, { recursive: true });
  }
});
