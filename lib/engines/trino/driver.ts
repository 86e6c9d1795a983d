import { processState } from "@/lib/base/process-state";
import { querySeconds } from "../queue";
import { toCell } from "../to-cell";
import { type Address, type Batch, type Driver, GRACE_SECONDS } from "../warehouse/driver";
import { refusal } from "../warehouse/failures";
import { toColumn } from "./columns";
import { cancelQuery, fetchPage, type Page } from "./protocol";

type Failure = NonNullable<Page["error"]>;

const TIME_LIMIT = "query_max_run_time";

function failure({ errorName, message }: Failure, address: Address): Error {
  if (/SERVER_S|NO_NODES|REMOTE_|PAGE_TRANSPORT|QUEUE_FULL/.test(errorName) || /nodes is empty/.test(message)) {
    return refusal("down", address, message);
  }
  return refusal(/^(TABLE|COLUMN|SCHEMA)_NOT_FOUND/.test(errorName) ? "changed" : "query", address, message);
}

/** Gives the statement's rows, and then the server's failure if there is one. */
async function* run(
  address: Address,
  sql: string,
  limited: boolean,
  signal: AbortSignal,
): AsyncGenerator<Batch, Failure | undefined> {
  const headers = {
    "x-trino-catalog": address.database,
    "x-trino-time-zone": "UTC",
    "x-trino-client-capabilities": "PARAMETRIC_DATETIME",
    ...(limited && { "x-trino-session": `${TIME_LIMIT}=${Math.ceil(querySeconds() + GRACE_SECONDS)}s` }),
  };
  // This request is not aborted, since only its reply says what there is to cancel.
  let page = await fetchPage(address, "/v1/statement", { method: "POST", body: sql, headers }, signal);
  try {
    for (;;) {
      if (page.error) return page.error;
      if (page.columns) {
        const columns = page.columns.map(toColumn);
        const rows = (page.data ?? []).map((row) => columns.map(({ type }, at) => toCell(row[at], type)));
        // An empty page would start the reader's time limit afresh.
        if (rows.length > 0 || !page.nextUri) yield { columns, rows };
      }
      if (!page.nextUri) return;
      page = await fetchPage(address, page.nextUri, { signal }, signal);
    }
  } finally {
    if (page.nextUri) await cancelQuery(address, page.nextUri);
  }
}

export const trinoDriver: Driver = {
  product: { label: "Trino", ports: { plain: 8080, tls: 443 }, holder: "catalog" },
  async *read(address, sql, { signal, paged }) {
    // A user who may set no session property goes without the server's time limit. Ours still cancels the query.
    const forbidden = processState("trino-no-session-properties", () => new Set<string>());
    const account = `${address.user}@${address.host}:${address.port}`;
    let error = yield* run(address, sql, !paged && !forbidden.has(account), signal);
    if (error?.errorName === "PERMISSION_DENIED" && error.message.includes(TIME_LIMIT)) {
      forbidden.add(account);
      error = yield* run(address, sql, false, signal);
    }
    if (error) throw failure(error, address);
  },
  tablesSql:
    "select table_schema, table_name from information_schema.tables where table_schema <> 'information_schema'",
  async estimateRows(ask, table) {
    // The last row sums up the table; its fifth cell is blank where the connector keeps no statistics.
    return Number((await ask(`show stats for ${table}`)).at(-1)?.[4] ?? 0);
  },
};
