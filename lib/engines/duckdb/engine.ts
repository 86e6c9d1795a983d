import type { DuckDBConnection } from "@duckdb/node-api";
import { appError, stopped } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import type { Engine } from "../engine";
import { enqueue } from "../queue";
import { withTimeLimit } from "../time-limit";
import { cellsOf, columnsOf, readRows } from "./cells";
import { queryFailure } from "./failures";
import { interruptible } from "./interrupt";
import { keeping } from "./kept";
import { type Lease, lease } from "./pool";

type Session = {
  connection: DuckDBConnection;
  /** One turn in the queue, under the time limit. */
  step<T>(work: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
};

function leaseOf(path: string): Promise<Lease> {
  return lease(path).catch((cause) => {
    throw appError(500, msg("dataset-damaged"), { cause });
  });
}

async function openSession(path: string, signal?: AbortSignal): Promise<Session> {
  const { instance, release } = await leaseOf(path);
  const connection = await instance.connect();
  const limited = <T>(work: () => Promise<T>): Promise<T> =>
    withTimeLimit(signal, (limit) => interruptible(connection, limit, work)).catch((error) => {
      throw signal?.aborted ? stopped() : queryFailure(error);
    });
  return {
    connection,
    step: (work) => enqueue(() => limited(work), signal),
    close: () => {
      connection.closeSync();
      return release();
    },
  };
}

export function duckdbEngine(path: string): Engine {
  const engine: Engine = {
    kind: "duckdb",
    async keeping(work, signal) {
      const { instance, release } = await leaseOf(path);
      return keeping(instance, (sql) => engine.run(sql, signal), work).finally(release);
    },
    async run(sql, signal) {
      const { connection, step, close } = await openSession(path, signal);
      try {
        return await step(async () => readRows(await connection.run(sql)));
      } finally {
        await close();
      }
    },
    // Each batch queues by itself, so that a slow download holds no slot.
    async *stream(sql, signal) {
      const { connection, step, close } = await openSession(path, signal);
      try {
        const result = await step(() => connection.stream(sql));
        const columns = columnsOf(result);
        try {
          for (;;) {
            const chunk = await step(() => result.fetchChunk());
            if (!chunk?.rowCount) return;
            yield cellsOf(chunk, columns);
          }
        } finally {
          result.closeSync();
        }
      } finally {
        await close();
      }
    },
  };
  return engine;
}
