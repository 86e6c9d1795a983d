import { once, setMaxListeners } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { afterEach, beforeAll, describe, expect, inject, test, vi } from "vitest";
import { POST as chooseTables } from "@/app/api/connections/[id]/datasets/route";
import { DELETE, PUT } from "@/app/api/connections/[id]/route";
import { GET as listTables } from "@/app/api/connections/[id]/tables/route";
import { GET, POST } from "@/app/api/connections/route";
import { dataPath } from "@/lib/base/paths";
import { engineFor } from "@/lib/datasets/engine-for";
import { deleteDataset } from "@/lib/datasets/repository";
import type { Engine } from "@/lib/engines/engine";
import { callRoute } from "../call-route";
import { datasetFromText } from "../datasets";
import { freePort } from "../free-port";
import { query } from "../query/ask";
import { admin, connect, connectionBody, datasetOn, engineAt, hugeDataset, KINDS } from "./warehouses";

afterEach(() => vi.unstubAllEnvs());

const standardTypes = (binary: string) => `as select cast(9007199254740993 as bigint) big, cast(0.1 as real) single,
  cast(12.5 as decimal(9, 2)) amount, cast('ab' as char(5)) padded, '[1234567890123456789]' digits,
  cast('12151fd2-7586-11e9-8f9e-2a86e4085a59' as uuid) token, true flag, date '2024-02-29' dated,
  cast('2024-03-01 02:00:00.50 +08:00' as timestamp with time zone) zoned, ${binary} skipped`;

const SQL = {
  postgres: {
    slow: "select pg_sleep(100)",
    running: "select 1 from pg_stat_activity where application_name = 'askframe'",
    series: "select generate_series(1, 12000)",
    types: standardTypes("cast('a' as bytea)"),
  },
  mysql: {
    slow: "select sleep(100)",
    running: "select 1 from performance_schema.session_connect_attrs where attr_value = 'askframe'",
    series: "select * from shop.orders limit 12000",
    types: `(big bigint, single float, amount decimal(9, 2), padded char(5), digits json, token enum('a', 'b'),
      flag bit(1), dated date, zoned timestamp(2), skipped blob) select 9007199254740993 big, 0.1 single, 12.5 amount,
      'ab' padded, '[1234567890123456789]' digits, 'b' token, 1 flag, '2024-02-29' dated,
      '2024-03-01 02:00:00.50+08:00' zoned, 'a' skipped`,
  },
  trino: {
    slow: "select max(comment) from tpch.sf100000.lineitem",
    running: "select 1 from system.runtime.queries where source = 'askframe' and state not in ('FINISHED', 'FAILED')",
    series: "select orderkey from tpch.tiny.orders limit 12000",
    types: standardTypes("array[1]"),
  },
};
const code = (work: Promise<unknown>) => work.then(String, (error) => error.detail.code);
const errorOf = async (response: Promise<Response>) => (await (await response).json()).error;

describe.each(KINDS)("%s", (kind) => {
  const sql = SQL[kind];
  const running = async () => (await admin(kind, sql.running)).length;
  const idle = () => expect.poll(running, { timeout: 4000 }).toBe(0);
  let id: string;
  let engine: Engine;

  beforeAll(async () => {
    await admin(kind, "create schema odd");
    await admin(kind, `create table odd.types ${sql.types}`);
    id = await connect(kind);
    engine = engineFor(await datasetOn(id, ["odd", "types"]));
  });

  test("lists tables, and reads unusual types as the usual ones", async () => {
    const listed = await callRoute(listTables, { params: { id }, path: "/?q=ODD.ty" });
    expect(await listed.json()).toEqual({ tables: [["odd", "types"]], more: false });
    const dataset = await datasetOn(id, ["odd", "types"]);
    const { tables, notes } = dataset;
    const columns = tables[0]?.columns ?? [];
    expect(columns.map(({ type }) => type).join(" ")).toBe(
      "integer number number text text text boolean date datetime",
    );
    expect(notes).toEqual([{ code: "warehouse-columns-left-out", params: { table: "types", columns: ["skipped"] } }]);
    const { rows } = await query(dataset, {});
    expect(rows[0]?.slice(0, 5)).toEqual(["9007199254740993", 0.1, 12.5, "ab", "[1234567890123456789]"]);
    expect(rows[0]?.slice(6)).toEqual([true, "2024-02-29", "2024-02-29T18:00:00.5"]);
  });

  test("opens billions of rows without scanning them", async () => {
    const { tables, notes } = await hugeDataset(kind);
    expect(tables[0]?.rowCount).toBeGreaterThan(10_000);
    expect(tables[0]?.columns[0]?.profile).toMatchObject({ sampled: true, complete: false });
    expect(notes.map((note) => note.code)).toEqual(["warehouse-sampled", "warehouse-sampled"]);
    await idle();
  });

  test.each([
    "drop table odd.types",
    "insert into odd.types select * from odd.types",
    "with gone as (delete from odd.types returning 1) select * from gone",
    "select 1; commit; drop table odd.types",
  ])("refuses %s", async (statement) => {
    expect(await code(engine.run(statement))).toBe("query-failed");
    expect(await admin(kind, "select 1 from odd.types")).toHaveLength(1);
  });

  test("a stop cancels the query on the server", async () => {
    const stop = new AbortController();
    const stopped = code(engine.run(sql.slow, stop.signal));
    await expect.poll(running, { timeout: 10_000 }).toBe(1);
    stop.abort();
    expect(await stopped).toBe("stopped");
    await idle();
  });

  test("so does the time limit, in a download too", async () => {
    vi.stubEnv("ASKFRAME_QUERY_SECONDS", "1");
    expect(await code(engine.run(sql.slow))).toBe("query-timeout");
    expect(await code(engine.stream(sql.slow)[Symbol.asyncIterator]().next())).toBe("query-timeout");
    await idle();
  });

  test("streams every row, and ends the query when the reader leaves", async () => {
    let count = 0;
    for await (const rows of engine.stream(sql.series)) count += rows.length;
    expect(count).toBe(12_000);
    for await (const _ of engine.stream(sql.series)) break;
    await idle();
  });

  test("a server that hangs holds up neither a file nor another server", async () => {
    const silent = createServer((socket) => socket.unref().resume()).listen(0, "127.0.0.1");
    await once(silent, "listening");
    const { port } = silent.address() as AddressInfo;
    const hung = engineAt(kind, { port });
    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    const waiting = Array.from({ length: 220 }, () => code(hung.run("select 1", stop.signal)));
    const file = engineFor(await datasetFromText("t.csv", "n\n1\n"));
    expect([(await file.run("select 1")).rows, (await engine.run("select 1")).rows]).toEqual([[[1]], [[1]]]);
    stop.abort();
    expect(new Set(await Promise.all(waiting))).toEqual(new Set(["stopped", "warehouse-busy"]));
    silent.close();
  });

  test("a server that is down, or a wrong database, is named and not saved", async () => {
    const before = await (await callRoute(GET)).json();
    const down = await errorOf(callRoute(POST, { body: connectionBody(kind, { port: await freePort() }) }));
    expect(down).toMatchObject({ code: "warehouse-down", message: expect.stringContaining("nothing is listening") });
    const wrong = await errorOf(
      callRoute(PUT, { params: { id }, body: connectionBody(kind, { database: "nowhere" }) }),
    );
    expect(wrong.message).toContain("nowhere");
    expect(await (await callRoute(GET)).json()).toEqual(before);
  });

  test("a changed table is reported, and can be read again", async () => {
    await admin(kind, "create table odd.moving as select 1 as a");
    const dataset = await datasetOn(id, ["odd", "moving"]);
    await admin(kind, "drop table odd.moving");
    await admin(kind, "create table odd.moving as select 1 as b");
    expect(await code(engine.run("select a from odd.moving"))).toBe("warehouse-changed");
    const body = { datasetId: dataset.id, tables: [["odd", "moving"]] };
    const again = await (await callRoute(chooseTables, { params: { id }, body })).json();
    expect(again).toMatchObject({ id: dataset.id, version: 2, tables: [{ name: "moving", columns: [{ name: "b" }] }] });
  });
});

test("a password is in no reply, stays with its address, and goes with its connection", async () => {
  const { password } = inject("postgres");
  const secrets = () => readFileSync(dataPath("secrets.json"), "utf8");
  vi.stubEnv("PGPASSWORD", password);
  const id = await connect("postgres");
  expect(await (await callRoute(GET)).text()).not.toContain(password);
  const edit = (changes: object) =>
    callRoute(PUT, { params: { id }, body: connectionBody("postgres", { password: undefined, ...changes }) });
  expect((await edit({ name: "Renamed" })).status).toBe(200);
  expect((await errorOf(edit({ host: "localhost" }))).code).toBe("warehouse-sign-in");
  expect((await errorOf(edit({ password: "wrong" }))).code).toBe("warehouse-sign-in");

  const dataset = await datasetOn(id, ["odd", "types"]);
  expect((await errorOf(callRoute(DELETE, { params: { id } }))).code).toBe("connection-in-use");
  await deleteDataset(dataset.id);
  expect(secrets()).toContain(id);
  await callRoute(DELETE, { params: { id } });
  expect(secrets()).not.toContain(id);
});
