import { expect, inject, onTestFinished, test } from "vitest";
import { listTables } from "@/lib/ingest/warehouse/tables";
import { query } from "../query/ask";
import { postgresAdmin, startPgBouncer } from "./postgres-server";
import { admin, connect, connectionBody, datasetOn, engineAt, refusedWith } from "./warehouses";

test("lists materialized views, and only what the user may read", async () => {
  await admin(
    "postgres",
    `create schema marts; create table marts.private as select 7 as n;
    create materialized view marts.summed as select sum(n) as total from marts.private;
    create user analyst password 'analyst'; grant usage on schema marts to analyst; grant select on marts.summed to analyst`,
  );
  const analyst = { user: "analyst", password: "analyst" };
  const { tables } = await listTables(connectionBody("postgres", analyst), "", new AbortController().signal);
  expect(tables).toEqual([["marts", "summed"]]);
  const dataset = await datasetOn(await connect("postgres", analyst), ["marts", "summed"]);
  expect((await query(dataset, { select: ["total"] })).rows).toEqual([[7]]);
});

test("PgBouncer keeps its connections after a result, a failure, a download left and a stop", async () => {
  const { address, stop } = await startPgBouncer(inject("postgres"));
  onTestFinished(stop);
  const engine = engineAt("postgres", address);
  const servers = async () => (await postgresAdmin({ ...address, database: "pgbouncer" }, "show servers")).rows;
  const settled = () => expect.poll(async () => (await servers()).every((row) => row[3] === "idle")).toBe(true);
  const backend = async () => Number((await engine.run("select pg_backend_pid()")).rows[0]?.[0]);
  async function stopOne() {
    const stop = new AbortController();
    const stopped = engine.run("select pg_sleep(100)", stop.signal).catch(String);
    await expect
      .poll(() => admin("postgres", "select 1 from pg_stat_activity where wait_event = 'PgSleep'"))
      .toHaveLength(1);
    stop.abort();
    await stopped;
  }
  async function leaveOne() {
    for await (const _ of engine.stream("select generate_series(1, 12000)")) break;
  }
  for (const work of [backend, () => engine.run("select 1 / 0").catch(String), leaveOne, stopOne]) {
    await settled();
    const pid = await backend();
    await settled();
    await work();
    await settled();
    expect((await servers()).flat().map(Number)).toContain(pid);
  }
  expect((await refusedWith("postgres", { ...address, password: "wrong" })).code).toBe("warehouse-sign-in");
});
