import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { createClient } from "@libsql/client/sqlite3";
import { type Client, clientOf } from "../helpers/client";
import { expect, test } from "../helpers/test";

// Written by the release and never made again. Its seen.json holds what that release answered.
const RELEASED = "test/fixtures/data-folders/0.1.0.tgz";
const SHOPS = [
  ["华东", "2024-01-31", 10.25],
  ["West", "2024-02-01", 30],
  ["West", "2024-02-09", null],
];
const BY_SHOP = [
  ["West", 30],
  ["华东", 10.25],
];

function unpack(archive: string) {
  const folder = test.info().outputPath("data");
  mkdirSync(folder, { recursive: true });
  execFileSync("tar", ["-C", folder, "-xzf", archive]);
  return { ASKFRAME_DATA_DIR: folder };
}

async function expectShops(client: Client) {
  const { id } = (await client.get("/api/datasets")).datasets.find(({ name }) => name === "shops");
  expect((await client.tool(id, "run_sql", { sql: "from shops" })).rows).toEqual(SHOPS);
  expect((await client.ask(id, "total amount by shop")).results[0].rows).toEqual(BY_SHOP);
  expect((await client.get(`/api/datasets/${id}/tables/shops`)).rows).toEqual(SHOPS);
  const next = await client.json(
    "PUT",
    `/api/datasets/${id}/tables/shops?name=next.csv`,
    "shop,day,amount\nEast,2024-03-01,5\n",
  );
  expect(next.tables[0].rowCount).toBe(1);
}

test("a data folder of version 0.1.0 opens whole, and its calls give the same figures", async ({ startApp }) => {
  const env = unpack(RELEASED);
  const seen = JSON.parse(readFileSync(`${env.ASKFRAME_DATA_DIR}/seen.json`, "utf8"));
  const client = clientOf(await startApp(env));
  const dataset = `/api/datasets/${seen.datasetId}`;
  const nearly = (rows) =>
    rows.map((row) => row.map((cell) => (typeof cell === "number" ? expect.closeTo(cell, 6) : cell)));
  const textless = (rows) => rows.map((row) => row.filter((cell) => typeof cell === "number"));

  expect((await client.get(`${dataset}/meanings`)).meanings).toMatchObject(seen.meanings);
  expect(seen.results.length).toBeGreaterThan(20);
  for (const { chatId, id, datasetId, call, rows } of seen.results) {
    const { messages } = await client.get(`/api/chats/${chatId}`);
    const { result } = messages.flatMap(({ parts }) => parts).find(({ data }) => data?.result?.id === id).data;
    expect(result).toMatchObject({
      rows,
      stale: false,
      summary: expect.not.stringMatching(/^$|undefined|NaN|\[object/),
    });
    const again = await client.tool(datasetId, call.tool, call.args);
    expect(textless(again.rows), JSON.stringify(call)).toEqual(nearly(textless(rows)));
  }
  expect(await client.send("GET", "/api/audit")).toContain("takings by region");
  expect((await client.ask(seen.datasetId, "takings by region", seen.chatId)).status).toBe("answered");
  expect((await client.ask(seen.datasetId, "how are segments doing")).results[0].rows).toHaveLength(2);

  // Reading both originals again makes every tile compute anew.
  for (const change of [() => {}, () => client.json("PUT", `${dataset}/tables/orders/reading`, "{}")]) {
    await change();
    for (const { path, rows } of seen.tiles) expect((await client.get(path)).result.rows).toEqual(nearly(rows));
  }
});

test("a backup of a stopped server restores into another folder", async ({ startApp }) => {
  const dataDir = test.info().outputPath("original");
  const app = await startApp({ ASKFRAME_DATA_DIR: dataDir });
  await clientOf(app).upload("shops.csv", `shop,day,amount\n${SHOPS.map((row) => row.join()).join("\n")}\n`);
  const { chatId, results } = await clientOf(app).ask("employees", "average salary");
  await app.stop();
  const backup = test.info().outputPath("backup.tgz");
  execFileSync("tar", ["-C", dataDir, "-czf", backup, "--exclude=./tmp", "--exclude=./reserve", "."]);

  const restored = clientOf(await startApp(unpack(backup)));
  expect(await restored.send("GET", `/api/chats/${chatId}`)).toContain(results[0].summary);
  await expectShops(restored);
});

test("a folder from a newer version is refused", async ({ startApp }) => {
  const env = unpack(RELEASED);
  const store = createClient({ url: `file:${env.ASKFRAME_DATA_DIR}/askframe.db` });
  await store.execute("insert into migrations values ('999999-future.sql')");
  store.close();
  await expect(startApp(env)).rejects.toThrow(/newer version/);
});
