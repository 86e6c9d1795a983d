import type { DuckDBResult } from "@duckdb/node-api";
import { appError } from "@/lib/base/errors";
import { cellsOf, columnsOf, readRows } from "@/lib/engines/duckdb/cells";
import { queryFailure } from "@/lib/engines/duckdb/failures";
import { queryMegabytes } from "@/lib/engines/duckdb/memory";
import type { Rows } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";
import { closeIfDeleted, datasetConnection, rehearsalConnection } from "./databases";
import type { SandboxReply, SandboxRequest } from "./protocol";

/** Node, DuckDB's code and a reply, on top of what a query may use. */
const OVERHEAD_MEGABYTES = 256;
const MOST_REPLY_MEGABYTES = 32;

let streamed: DuckDBResult | undefined;
let busy = false;

// An ordinary exit would wait for a running query.
function die(): void {
  process.kill(process.pid, "SIGKILL");
}

async function nextBatch(): Promise<Rows> {
  if (!streamed) return { columns: [], rows: [] };
  const columns = columnsOf(streamed);
  const chunk = await streamed.fetchChunk();
  if (chunk?.rowCount) return { columns, rows: cellsOf(chunk, columns) };
  streamed.closeSync();
  streamed = undefined;
  return { columns, rows: [] };
}

async function rowsFor(request: SandboxRequest): Promise<Rows> {
  if (request.kind === "next") return nextBatch();
  if (request.kind === "rehearse") return readRows(await (await rehearsalConnection(request.ddl)).run(request.sql));
  const connection = await datasetConnection(request.file);
  if (request.kind === "run") return readRows(await connection.run(request.sql));
  streamed = await connection.stream(request.sql);
  return nextBatch();
}

function checkSize({ rows }: Rows): void {
  let characters = 0;
  for (const row of rows) for (const cell of row) if (typeof cell === "string") characters += cell.length;
  if (characters > MOST_REPLY_MEGABYTES * 2 ** 20) {
    throw appError(422, msg("sql-too-wide", { megabytes: MOST_REPLY_MEGABYTES }));
  }
}

async function replyTo(request: SandboxRequest): Promise<SandboxReply> {
  // DuckDB's own limit does not cover what a function allocates, so the process's real size is watched.
  const mostBytes = (queryMegabytes() + OVERHEAD_MEGABYTES) * 2 ** 20;
  const watch = setInterval(() => process.memoryUsage.rss() > mostBytes && die(), 10);
  try {
    const rows = await rowsFor(request);
    checkSize(rows);
    return rows;
  } catch (error) {
    const { status, detail } = queryFailure(error);
    return { failure: { status, detail } };
  } finally {
    clearInterval(watch);
  }
}

/** The child's side: answers its parent's requests, and ends with it. */
export function serveSandbox(): void {
  process.on("disconnect", die);
  // The parent may have gone while this process was loading.
  if (!process.connected) die();
  setInterval(() => busy || streamed || closeIfDeleted(), 250);
  process.on("message", async (request: SandboxRequest) => {
    busy = true;
    const reply = await replyTo(request);
    busy = false;
    process.send?.(reply);
  });
}
