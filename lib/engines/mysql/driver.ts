import { connect } from "node:net";
import mysql from "mysql2";
import { appError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { quoteName } from "@/lib/sql/quote";
import { querySeconds } from "../queue";
import { standInNames } from "../stand-in-names";
import { toCell } from "../to-cell";
import {
  type Address,
  type Batch,
  CONNECT_SECONDS,
  type Driver,
  duration,
  GRACE_SECONDS,
  IDLE_SECONDS,
  PAGE_ROWS,
  type Reading,
  type SourceColumn,
} from "../warehouse/driver";
import { type Refusal, refusal, tlsFailure, transportFailure } from "../warehouse/failures";

const { Types: Type } = mysql;
const BINARY_CHARSET = 63;
/** By code point, and a trailing space counts. MySQL's usual collations take "a", "A" and "á" for one value. */
const EXACT = "utf8mb4_0900_bin";

function readingOf({ name, columnType, columnLength, characterSet, decimals }: mysql.FieldPacket): Reading {
  const column = quoteName(name);
  const text: Reading = { type: "text", readAs: `convert(${column} using utf8mb4) collate ${EXACT}` };
  // It is null for 0000-00-00 and 2024-02-00.
  const keepIf = `to_days(${column}) is not null`;
  switch (columnType) {
    // BOOLEAN is among these: it is a tinyint(1), which as often holds a status from 0 to 9.
    case Type.TINY:
    case Type.SHORT:
    case Type.INT24:
    case Type.LONG:
    case Type.LONGLONG:
      return { type: "integer" };
    case Type.YEAR:
      return { type: "integer", readAs: `cast(${column} as signed)` };
    case Type.BIT:
      return columnLength === 1
        ? { type: "boolean", readAs: `(${column} = 1)` }
        : { type: "integer", readAs: `cast(${column} as unsigned)` };
    case Type.NEWDECIMAL:
      return decimals === 0 ? { type: "integer" } : { type: "number", scale: decimals };
    case Type.DOUBLE:
      return { type: "number" };
    case Type.FLOAT:
      return { type: "number", readAs: `cast(cast(${column} as char) as double)` };
    case Type.DATE:
      return { type: "date", keepIf };
    case Type.DATETIME:
    case Type.TIMESTAMP:
      return { type: "datetime", keepIf };
    case Type.TIME:
      return duration(`(time_to_sec(${column}) + sign(${column}) * microsecond(${column}) / 1e6)`);
    case Type.JSON:
      return text;
    default:
      return characterSet === BINARY_CHARSET ? { type: "text", readAs: null } : text;
  }
}

type Link = { connection: mysql.Connection; close(): void };

function open({ host, port, database, user, tls, password }: Address): Link {
  // For an IP address the library tells TLS no host, and Node would check the certificate against "localhost".
  const stream = Object.assign(connect({ host, port, noDelay: true }), { _host: host });
  const connection = mysql.createConnection({
    stream,
    host,
    port,
    database,
    user,
    password,
    ssl: tls ? { rejectUnauthorized: true, verifyIdentity: true } : undefined,
    // Without TLS, MySQL's usual sign-in needs this. Whoever turns TLS off has chosen to trust the network.
    allowPublicKeyRetrieval: !tls,
    charset: "utf8mb4",
    flags: ["-LOCAL_FILES"],
    connectAttributes: { program_name: "askframe" },
    connectTimeout: CONNECT_SECONDS * 1000,
  });
  // A lost connection also fails the query that is waiting; unheard, this event would end the process.
  connection.on("error", () => {});
  return { connection, close: () => stream.destroy() };
}

async function beginReading({ connection }: Link, paged: boolean): Promise<void> {
  const settings = {
    // Names and text are then quoted as the standard says, and a backslash is a character like any other.
    sql_mode: "'ANSI_QUOTES,NO_BACKSLASH_ESCAPES,PIPES_AS_CONCAT,NO_UNSIGNED_SUBTRACTION'",
    transaction_read_only: "on",
    time_zone: "'+00:00'",
    lc_time_names: "'en_US'",
    div_precision_increment: 30,
    sql_select_limit: "18446744073709551615",
    // It would count the time that a download's reader takes.
    max_execution_time: paged ? 0 : Math.ceil(querySeconds() + GRACE_SECONDS) * 1000,
    net_write_timeout: IDLE_SECONDS,
  };
  const sets = Object.entries(settings).map(([name, value]) => `session ${name} = ${value}`);
  await connection.promise().query(`set names utf8mb4 collate ${EXACT}, ${sets.join(", ")}`);
}

async function killQuery(address: Address, threadId: number): Promise<void> {
  const { connection, close } = open(address);
  const kill = { sql: `kill query ${threadId}`, timeout: CONNECT_SECONDS * 1000 };
  // If this fails, the statement's own time limit ends it instead.
  await new Promise((done) => connection.query(kill, done));
  connection.end(close);
}

/** A subquery's column has at most 64 characters of the basic plane, and does not end in a space. */
function fits(name: string): boolean {
  return name.length <= 64 && !/[\u{10000}-\u{10ffff}]|^\s|\s$/u.test(name);
}

async function* batchesOf({ connection }: Link, sql: string): AsyncGenerator<Batch> {
  const { text, realName } = standInNames(sql, fits);
  let columns: SourceColumn[] = [];
  // Values stay bytes: the library's parsers would round them and move dates into this machine's zone.
  const query = connection.query({ sql: text, rowsAsArray: true, typeCast: false });
  query.on("fields", (fields: mysql.FieldPacket[] = []) => {
    columns = fields.map((field) => ({ name: realName(field.name), ...readingOf(field) }));
  });
  const stream = query.stream({ highWaterMark: PAGE_ROWS });
  connection.on("error", (error) => stream.destroy(error));
  let rows: Batch["rows"] = [];
  for await (const row of stream as AsyncIterable<(Buffer | null)[]>) {
    rows.push(columns.map(({ type }, at) => toCell(row[at]?.toString(), type)));
    if (rows.length < PAGE_ROWS) continue;
    yield { columns, rows };
    rows = [];
  }
  yield { columns, rows };
}

const REFUSALS: [Refusal, RegExp][] = [
  ["sign-in", /^ER_((DB)?ACCESS_DENIED|BAD_DB|HOST_|ACCOUNT_|MUST_CHANGE_PASSWORD|NOT_SUPPORTED_AUTH)/],
  ["down", /^ER_(CON_COUNT|TOO_MANY_USER_CONN|USER_LIMIT|SERVER_SHUTDOWN|SERVER_OFFLINE)/],
  ["changed", /^ER_(NO_SUCH_TABLE|BAD_FIELD|VIEW_INVALID)/],
];

function failure(error: unknown, address: Address): Error {
  const { code = "", sqlMessage } = error as Partial<mysql.QueryError> & { sqlMessage?: string };
  if (!sqlMessage) return transportFailure(error);
  if (code === "ER_SECURE_TRANSPORT_REQUIRED") return tlsFailure("required");
  if (code === "ER_UNKNOWN_COLLATION") return appError(422, msg("warehouse-too-old", { needed: "MySQL 8.0.17" }));
  return refusal(REFUSALS.find(([, pattern]) => pattern.test(code))?.[0] ?? "query", address, sqlMessage);
}

// A connection for each query, as with PostgreSQL. It takes one statement only.
export const mysqlDriver: Driver = {
  product: { label: "MySQL", ports: { plain: 3306, tls: 3306 }, holder: "database" },
  async *read(address, sql, { signal, paged }) {
    const link = open(address);
    const cancel = (): void => {
      // A server notices a closed socket only when it next writes to it.
      if (link.connection.threadId) void killQuery(address, link.connection.threadId);
      link.close();
    };
    signal.addEventListener("abort", cancel);
    try {
      await beginReading(link, paged);
      yield* batchesOf(link, sql);
    } catch (error) {
      throw failure(error, address);
    } finally {
      signal.removeEventListener("abort", cancel);
      // Without a goodbye, the server counts the client as aborted.
      link.connection.end(link.close);
    }
  },
  tablesSql: `select table_schema, table_name from information_schema.tables
    where table_schema not in ('information_schema', 'mysql', 'performance_schema', 'sys')`,
  async estimateRows(ask, table) {
    // A view has a row for each table that it reads, and the tenth cell is that table's estimate.
    const plan = await ask(`explain format = traditional select * from ${table}`);
    return Math.max(0, ...plan.map((row) => Number(row[9])));
  },
};
