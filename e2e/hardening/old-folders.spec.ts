import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { createClient } from "@libsql/client/sqlite3";
import { type Client, clientOf } from "../helpers/client";
import { expect, test } from "../helpers/test";

// Each archive was written by an earlier Askframe and is never made again. All hold the same upload, shops.csv.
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

test("the first data folder, which held only datasets, opens whole", async ({ startApp }) => {
  await expectShops(clientOf(await startApp(unpack("test/fixtures/data-folders/datasets-only.tgz"))));
});

test("a data folder of version 0.1.0 opens whole", async ({ startApp }) => {
  const client = clientOf(await startApp(unpack("test/fixtures/data-folders/0.1.0.tgz")));
  const [chat] = (await client.get("/api/chats")).chats;
  const { messages } = await client.get(`/api/chats/${chat.id}`);
  const [{ result }] = messages.flatMap(({ parts }) =>
    parts.filter(({ type }) => type === "data-call").map(({ data }) => data),
  );
  expect(result).toMatchObject({ rows: BY_SHOP, summary: expect.stringContaining("West"), stale: false });
  expect((await client.ask(chat.datasetId, "only West", chat.id)).results[0].rows).toEqual(BY_SHOP.slice(0, 1));
  expect((await client.ask(chat.datasetId, "total takings")).results[0].rows).toEqual([[40.25]]);

  const [{ id }] = (await client.get("/api/boards")).boards;
  const [tile] = (await client.get(`/api/boards/${id}`)).tiles;
  expect((await client.get(`/api/boards/${id}/tiles/${tile.id}`)).result.rows).toEqual(BY_SHOP);
  expect(await client.send("GET", "/api/audit")).toContain("amount by shop");
  await client.json("PUT", `/api/datasets/${chat.datasetId}/tables/shops/reading`, "{}");
  await expectShops(client);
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
  const env = unpack("test/fixtures/data-folders/datasets-only.tgz");
  const store = createClient({ url: `file:${env.ASKFRAME_DATA_DIR}/askframe.db` });
  await store.execute("insert into migrations values ('999999-future.sql')");
  store.close();
  await expect(startApp(env)).rejects.toThrow(/newer version/);
});
