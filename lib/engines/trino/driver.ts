import { type Address, CONNECT_SECONDS, type Driver, GRACE_SECONDS } from "@/lib/connections/driver";
import { warehouseFailure } from "@/lib/connections/failures";
import { querySeconds } from "../queue";
import { toCell } from "../to-cell";
import { toColumn } from "./columns";
import { cancelQuery, fetchPage, type Page } from "./protocol";

// Trino takes one statement a request, and one that starts like this can't write.
const READING = /^[\s(]*(select|with|show)\b/i;

function failure({ errorName, message }: NonNullable<Page["error"]>, address: Address): Error {
  if (/SERVER_S|NO_NODES|REMOTE_|PAGE_TRANSPORT|QUEUE_FULL/.test(errorName) || /nodes is empty/.test(message)) {
    return warehouseFailure("down", address, message);
  }
  return warehouseFailure(/^(TABLE|COLUMN|SCHEMA)_NOT_FOUND/.test(errorName) ? "changed" : "query", address, message);
}

function submit(address: Address, sql: string, paged: boolean): Promise<Page> {
  const limit = `query_max_run_time=${Math.ceil(querySeconds() + GRACE_SECONDS)}s`;
  return fetchPage(address, "/v1/statement", {
    method: "POST",
    body: sql,
    headers: {
      "x-trino-catalog": address.database,
      "x-trino-time-zone": "UTC",
      "x-trino-client-capabilities": "PARAMETRIC_DATETIME",
      ...(paged ? {} : { "x-trino-session": limit }),
    },
    // Not the caller's signal: only the reply says what there is to cancel.
    signal: AbortSignal.timeout(CONNECT_SECONDS * 1000),
  });
}

export const trinoDriver: Driver = {
  async *read(address, sql, { signal, paged }) {
    if (!READING.test(sql)) throw warehouseFailure("query", address, "the connection is read-only");
    let page = await submit(address, sql, paged);
    try {
      for (;;) {
        if (page.error) throw failure(page.error, address);
        if (page.columns) {
          const columns = page.columns.map(toColumn);
          const rows = (page.data ?? []).map((row) => columns.map(({ type }, at) => toCell(row[at], type)));
          // An empty page would start the reader's time limit afresh.
          if (rows.length > 0 || !page.nextUri) yield { columns, rows };
        }
        if (!page.nextUri) return;
        page = await fetchPage(address, page.nextUri, { signal });
      }
    } finally {
      if (page.nextUri) await cancelQuery(address, page.nextUri);
    }
  },
  async estimateRows(ask, table) {
    // The last row sums up the table; its fifth cell is blank where the connector keeps no statistics.
    return Number((await ask(`show stats for ${table}`)).at(-1)?.[4] ?? 0);
  },
};
