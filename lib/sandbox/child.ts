import { type ChildProcess, fork } from "node:child_process";
import { rm } from "node:fs/promises";
import { constants, setPriority } from "node:os";
import { join } from "node:path";
import { appError } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { packagePath, scratchFolder } from "@/lib/base/paths";
import { processState } from "@/lib/base/process-state";
import { queryMegabytes } from "@/lib/engines/duckdb/memory";
import type { Rows } from "@/lib/engines/engine";
import { withTimeLimit } from "@/lib/engines/time-limit";
import { msg } from "@/lib/present/messages";
import type { SandboxReply, SandboxRequest } from "./protocol";

const MOST_IDLE = 2;
const IDLE_MINUTES = 10;

function idle(): { child: ChildProcess; expiry: NodeJS.Timeout }[] {
  return processState("sql-children", () => []);
}

function start(): ChildProcess {
  // It gets none of the server's environment, and its own folder for what DuckDB spills.
  const folder = join(scratchFolder(), `sql-${newId()}`);
  const child = fork(packagePath("dist", "sql-sandbox.js"), {
    env: {
      NODE_ENV: "production",
      TZ: "UTC",
      ASKFRAME_DATA_DIR: folder,
      ASKFRAME_QUERY_MEMORY_MB: `${queryMegabytes()}`,
    },
    execArgv: [],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  child.on("error", console.error);
  child.once("exit", () => rm(folder, { recursive: true, force: true }).catch(console.error));
  // A runaway then gives way to the server's own queries.
  if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
  child.unref();
  child.channel?.unref();
  return child;
}

function isAlive(child: ChildProcess): boolean {
  return child.connected && !child.killed;
}

/** A child for one caller alone, until `giveBack` or `kill`. */
export function takeChild(): ChildProcess {
  const waiting = idle().pop();
  if (!waiting) return start();
  clearTimeout(waiting.expiry);
  return isAlive(waiting.child) ? waiting.child : takeChild();
}

export function giveBack(child: ChildProcess): void {
  const end = (): boolean => child.kill("SIGKILL");
  if (!isAlive(child) || idle().length >= MOST_IDLE) end();
  else idle().push({ child, expiry: setTimeout(end, IDLE_MINUTES * 60_000).unref() });
}

/** Has a child ready, for a caller who expects SQL soon. */
export function warmSandbox(): void {
  giveBack(takeChild());
}

function exchange(child: ChildProcess, request: SandboxRequest, limit: AbortSignal): Promise<SandboxReply> {
  return new Promise((resolve, reject) => {
    const stop = (): boolean => child.kill("SIGKILL");
    const ended = (_code: number | null, signal: string | null): void => {
      if (limit.aborted) reject(limit.reason);
      // Both the child's own watch and the system end a process that has grown too large in this way.
      else reject(appError(422, msg(signal === "SIGKILL" ? "query-memory" : "sql-crashed")));
    };
    limit.addEventListener("abort", stop);
    child.once("exit", ended).once("message", (reply: SandboxReply) => {
      limit.removeEventListener("abort", stop);
      child.off("exit", ended);
      resolve(reply);
    });
    child.send(request, (cause) => cause && reject(appError(422, msg("sql-crashed"), { cause })));
  });
}

/** One request under the time limit. The child is killed at the limit, or when the caller stops. */
export async function askChild(child: ChildProcess, request: SandboxRequest, signal?: AbortSignal): Promise<Rows> {
  if (!isAlive(child)) throw appError(422, msg("sql-crashed"));
  const reply = await withTimeLimit(signal, (limit) => exchange(child, request, limit));
  if ("failure" in reply) throw appError(reply.failure.status, reply.failure.detail);
  return reply;
}
