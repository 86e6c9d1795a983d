import type { DuckDBConnection } from "@duckdb/node-api";

/** Runs `work` on a connection, and ends it with the signal's reason when that aborts. */
export async function interruptible<T>(
  connection: DuckDBConnection,
  signal: AbortSignal,
  work: () => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  let timer: NodeJS.Timeout | undefined;
  // An interrupt is lost on a query that has not started, so it is repeated.
  const interrupt = (): void => {
    connection.interrupt();
    timer = setTimeout(interrupt, 25);
  };
  signal.addEventListener("abort", interrupt);
  try {
    return await work();
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    signal.removeEventListener("abort", interrupt);
    clearTimeout(timer);
  }
}
