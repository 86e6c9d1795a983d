import pg from "pg";
import { appError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { querySeconds } from "../queue";
import { standInNames } from "../stand-in-names";
import {
  type Address,
  type Batch,
  CONNECT_SECONDS,
  type Driver,
  GRACE_SECONDS,
  IDLE_SECONDS,
  PAGE_ROWS,
} from "../warehouse/driver";
import { refusal, tlsFailure, transportFailure } from "../warehouse/failures";
import { toBatch } from "./columns";

/** PostgreSQL cuts a longer alias (22 Chinese characters will do), which can make two of them one. */
const LONGEST_NAME_BYTES = 63;

function newClient({ host, port, database, user, tls, password = "" }: Address): pg.Client {
  const client = new pg.Client({
    host,
    port,
    database,
    user,
    // For an IP address the library tells TLS no host, and Node would check the certificate against "localhost".
    ssl: tls && { host },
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
    idle_in_transaction_session_timeout: `${IDLE_SECONDS}s`,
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

/** A pooler discards a server connection that is left inside a transaction. */
async function endReading(client: pg.Client): Promise<void> {
  const giveUp = setTimeout(() => void client.end(), CONNECT_SECONDS * 1000);
  await client.query("rollback").catch(() => {});
  clearTimeout(giveUp);
  await client.end();
}

async function fetchBatch(client: pg.Client, sql: string): Promise<Batch> {
  const { text, realName } = standInNames(sql, (name) => Buffer.byteLength(name) <= LONGEST_NAME_BYTES);
  // The extended protocol takes one statement only, so nothing can end the read-only transaction and go on.
  const query = { text, rowMode: "array" as const, queryMode: "extended" };
  const { columns, rows } = toBatch(await client.query(query));
  return { columns: columns.map((column) => ({ ...column, name: realName(column.name) })), rows };
}

function failure(error: unknown, address: Address): Error {
  if (!(error instanceof pg.DatabaseError)) {
    return /SASL/.test(String(error)) ? appError(422, msg("warehouse-sign-in", {})) : transportFailure(error);
  }
  const { code = "", message } = error;
  if (/no encryption$|SSL off$|^SSL required/.test(message)) return tlsFailure("required");
  // PgBouncer gives every refusal the code of a protocol violation.
  if (/^(28|3D)/.test(code) || /authentication failed|no such (database|user)/.test(message)) {
    return refusal("sign-in", address, message);
  }
  if (/^(08|53300|57P)/.test(code)) return refusal("down", address, message);
  return refusal(/^(42P01|42703)/.test(code) ? "changed" : "query", address, message);
}

// A connection for each query: none is ever stale, and the queue bounds their number.
export const postgresDriver: Driver = {
  product: { label: "PostgreSQL", ports: { plain: 5432, tls: 5432 }, holder: "database" },
  async *read(address, sql, { signal, paged }) {
    const client = newClient(address);
    let pid: number | undefined;
    // The transaction outlasts the cancelling, or a pooler could have given the backend to somebody else.
    const cancel = (): Promise<void> =>
      pid ? cancelBackend(address, pid).then(() => endReading(client)) : client.end();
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
      if (!signal.aborted) void (pid ? endReading(client) : client.end());
    }
  },
  // The standard's information_schema leaves out materialized views.
  tablesSql: `select nspname as table_schema, relname as table_name
    from pg_class join pg_namespace on pg_namespace.oid = relnamespace
    where relkind in ('r', 'p', 'v', 'm', 'f') and nspname !~ '^(pg_|information_schema$)'
      and has_schema_privilege(relnamespace, 'usage') and has_any_column_privilege(pg_class.oid, 'select')`,
  async estimateRows(ask, table) {
    const [[plan] = []] = await ask(`explain select * from ${table}`);
    return Number(String(plan).match(/ rows=(\d+) width=\d+\)$/)?.[1] ?? 0);
  },
};
