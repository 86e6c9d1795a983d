import pg from "pg";
import { type Address, type Batch, CONNECT_SECONDS, type Driver, GRACE_SECONDS } from "@/lib/connections/driver";
import { warehouseFailure } from "@/lib/connections/failures";
import { querySeconds } from "../queue";
import { toBatch } from "./columns";
import { shortenNames } from "./names";

const PAGE_ROWS = 5000;

function newClient({ host, port, database, user, tls, password = "" }: Address): pg.Client {
  const client = new pg.Client({
    host,
    port,
    database,
    user,
    ssl: tls,
    // As a function, since for an empty password the driver would try the server's own PGPASSWORD and .pgpass.
    password: () => password,
    application_name: "askframe",
    connectionTimeoutMillis: CONNECT_SECONDS * 1000,
    // Values stay text: the driver's parsers would round them and move dates into the server's zone.
    types: { getTypeParser: () => String } as pg.CustomTypesConfig,
  });
  // A lost connection also rejects the query that is waiting; unheard, this event would end the process.
  return client.on("error", () => {});
}

/** Settings are local to the transaction, so that they work through a pooler. Gives the backend's process id. */
async function beginReading(client: pg.Client): Promise<number> {
  const settings = {
    statement_timeout: `${Math.ceil(querySeconds() + GRACE_SECONDS)}s`,
    idle_in_transaction_session_timeout: "5min",
    timezone: "UTC",
    datestyle: "ISO",
    standard_conforming_strings: "on",
    extra_float_digits: "3",
  };
  const sets = Object.entries(settings).map(([name, value]) => `set local ${name} = '${value}'`);
  const results = await client.query(["begin read only", ...sets, "select pg_backend_pid() as pid"].join("; "));
  return Number([results].flat().at(-1)?.rows[0].pid);
}

async function cancelBackend(address: Address, pid: number): Promise<void> {
  const client = newClient(address);
  const giveUp = setTimeout(() => void client.end(), CONNECT_SECONDS * 1000);
  try {
    await client.connect();
    await client.query("select pg_cancel_backend($1)", [pid]);
  } catch {
    // The statement's own time limit ends it instead.
  } finally {
    clearTimeout(giveUp);
    void client.end();
  }
}

async function fetchBatch(client: pg.Client, sql: string): Promise<Batch> {
  const { text, longName } = shortenNames(sql);
  // The extended protocol takes one statement only, so nothing can end the read-only transaction and go on.
  const query = { text, rowMode: "array" as const, queryMode: "extended" };
  const { columns, rows } = toBatch(await client.query(query));
  return { columns: columns.map((column) => ({ ...column, name: longName(column.name) })), rows };
}

function failure(error: unknown, address: Address): Error {
  const reason = error instanceof Error ? error.message : String(error);
  if (!(error instanceof pg.DatabaseError)) {
    const kind = /SASL|password/.test(reason) ? "sign-in" : "down";
    return warehouseFailure(kind, address, (error as NodeJS.ErrnoException).code ?? reason);
  }
  if (/^(28|3D)/.test(error.code ?? "")) return warehouseFailure("sign-in", address, reason);
  if (/^(08|53300|57P)/.test(error.code ?? "")) return warehouseFailure("down", address, reason);
  return warehouseFailure(/^(42P01|42703)/.test(error.code ?? "") ? "changed" : "query", address, reason);
}

// A connection for each query: none is ever stale or left in a transaction, and the queue bounds their number.
export const postgresDriver: Driver = {
  async *read(address, sql, { signal, paged }) {
    const client = newClient(address);
    let pid: number | undefined;
    const cancel = async (): Promise<void> => {
      if (pid) await cancelBackend(address, pid);
      await client.end();
    };
    signal.addEventListener("abort", cancel);
    try {
      await client.connect();
      pid = await beginReading(client);
      signal.throwIfAborted();
      // A cursor rules out a parallel plan, so only a paged result uses one.
      if (!paged) return yield await fetchBatch(client, sql);
      await fetchBatch(client, `declare pages no scroll cursor for ${sql}`);
      for (let count = PAGE_ROWS; count === PAGE_ROWS; ) {
        const batch = await fetchBatch(client, `fetch ${PAGE_ROWS} from pages`);
        count = batch.rows.length;
        yield batch;
      }
    } catch (error) {
      throw failure(error, address);
    } finally {
      signal.removeEventListener("abort", cancel);
      void client.end();
    }
  },
  async estimateRows(ask, table) {
    const [[plan] = []] = await ask(`explain select * from ${table}`);
    return Number(String(plan).match(/ rows=(\d+) width=\d+\)$/)?.[1] ?? 0);
  },
};
