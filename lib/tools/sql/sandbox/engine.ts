import type { ChildProcess } from "node:child_process";
import PQueue from "p-queue";
import { appError, badInput } from "@/lib/base/errors";
import { processState } from "@/lib/base/process-state";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { datasetPath } from "@/lib/datasets/files";
import { lease } from "@/lib/engines/duckdb/pool";
import type { Cell, Engine, Rows } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";
import { askChild, giveBack, takeChild } from "./child";
import type { SandboxRequest } from "./protocol";

// Downloads have their own lane, since each holds a child for as long as its reader takes.
// One owner's datasets can't fill the lane of queries.
const AT_ONCE = { query: 4, owner: 3, download: 2 };
const MOST_WAITING = 200;
const STALL_SECONDS = 60;

/** Waits for a place in a lane, and gives the function that frees it. */
function enter(lane: keyof typeof AT_ONCE, whose = ""): Promise<() => void> {
  const queue = processState(`sql-${lane}-lane-${whose}`, () => new PQueue({ concurrency: AT_ONCE[lane] }));
  if (queue.size >= MOST_WAITING) return Promise.reject(appError(503, msg("overloaded")));
  return new Promise((entered) => void queue.add(() => new Promise<void>((leave) => entered(leave))));
}

export async function askSandbox(request: SandboxRequest, signal?: AbortSignal): Promise<Rows> {
  const leave = await enter("query");
  try {
    const child = takeChild();
    return await askChild(child, request, signal).finally(() => giveBack(child));
  } finally {
    leave();
  }
}

async function* download(file: string, sql: string, signal?: AbortSignal): AsyncIterable<Cell[][]> {
  const leave = await enter("download");
  let child: ChildProcess | undefined;
  let stalled: NodeJS.Timeout | undefined;
  const end = (): void => {
    clearTimeout(stalled);
    child?.kill("SIGKILL");
    leave();
  };
  try {
    child = takeChild();
    let { rows } = await askChild(child, { kind: "stream", file, sql }, signal);
    while (rows.length > 0) {
      // A reader that stops without leaving must not keep its place from others.
      stalled = setTimeout(end, STALL_SECONDS * 1000).unref();
      yield rows;
      clearTimeout(stalled);
      ({ rows } = await askChild(child, { kind: "next" }, signal));
    }
  } finally {
    end();
  }
}

/** Keeps a file that is replaced meanwhile from being deleted before the child has opened it. */
async function hold(file: string): Promise<() => Promise<void>> {
  const { release } = await lease(file).catch((cause) => {
    throw appError(500, msg("dataset-damaged"), { cause });
  });
  return release;
}

/** Runs SQL that holds a user's or a model's own, in a child process. The statement must have been checked. */
export function sandboxEngine({ id, ownerId, source }: StoredDataset): Engine {
  if (source.kind !== "duckdb") throw badInput(msg("sql-not-on-warehouse"));
  const file = datasetPath(id, source.file);
  return {
    kind: "duckdb",
    async run(sql, signal) {
      const release = await hold(file);
      const run = (leave: () => void): Promise<Rows> => askSandbox({ kind: "run", file, sql }, signal).finally(leave);
      return enter("owner", ownerId).then(run).finally(release);
    },
    async *stream(sql, signal) {
      const release = await hold(file);
      try {
        yield* download(file, sql, signal);
      } finally {
        await release();
      }
    },
  };
}
