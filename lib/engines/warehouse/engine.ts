import PQueue from "p-queue";
import { appError } from "@/lib/base/errors";
import { processState } from "@/lib/base/process-state";
import { msg } from "@/lib/present/messages";
import type { Engine } from "../engine";
import { withTimeLimit } from "../time-limit";
import type { Address, Batch } from "./driver";
import { DRIVERS, type WarehouseKind } from "./drivers";
import { refusal } from "./failures";

export type Warehouse = Address & { kind: WarehouseKind };

const QUERIES_AT_ONCE = 6;
const MOST_WAITING = 200;

/** Each server has a queue of its own, so that a slow one holds up neither files nor other servers. Waiting counts as time. */
function inTurn<T>({ host, port }: Address, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  const queue = processState(`warehouse-queue ${host}:${port}`, () => new PQueue({ concurrency: QUERIES_AT_ONCE }));
  if (queue.size >= MOST_WAITING) return Promise.reject(appError(503, msg("warehouse-busy")));
  return withTimeLimit(signal, (limit) => queue.add(work, { signal: limit }));
}

// Every driver takes one statement. In Trino, which has no read-only mode, one that starts like this can't write.
const READING = /^[\s(]*(select|with|show|explain (format = \w+ )?select)\b/i;

function read(warehouse: Warehouse, sql: string, signal: AbortSignal, paged: boolean): AsyncGenerator<Batch> {
  if (!READING.test(sql)) throw refusal("query", warehouse, "the connection is read-only");
  return DRIVERS[warehouse.kind].read(warehouse, sql, { signal, paged });
}

export async function readWhole(warehouse: Warehouse, sql: string, signal?: AbortSignal): Promise<Batch> {
  const reading = new AbortController();
  try {
    return await inTurn(warehouse, signal, async () => {
      const batches: Batch[] = [];
      for await (const batch of read(warehouse, sql, reading.signal, false)) batches.push(batch);
      return { columns: batches[0]?.columns ?? [], rows: batches.flatMap(({ rows }) => rows) };
    });
  } finally {
    reading.abort();
  }
}

/** `locate` runs for each query, so that a changed connection applies at once. */
export function warehouseEngine(kind: WarehouseKind, locate: () => Promise<Warehouse>): Engine {
  return {
    kind,
    async run(sql, signal) {
      const { columns, rows } = await readWhole(await locate(), sql, signal);
      return { columns: columns.map(({ name, type }) => ({ name, type })), rows };
    },
    // Each batch queues by itself, so that a slow download holds no slot.
    async *stream(sql, signal) {
      const warehouse = await locate();
      const reading = new AbortController();
      const batches = read(warehouse, sql, reading.signal, true);
      try {
        for (;;) {
          const next = await inTurn(warehouse, signal, () => batches.next());
          if (next.done) return;
          if (next.value.rows.length > 0) yield next.value.rows;
        }
      } finally {
        reading.abort();
        // Not awaited: a server that hangs must not hold the reader.
        void batches.return(undefined);
      }
    },
  };
}
