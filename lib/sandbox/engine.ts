import type { ChildProcess } from "node:child_process";
import { appError, badInput } from "@/lib/base/errors";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { datasetPath } from "@/lib/datasets/files";
import { lease } from "@/lib/engines/duckdb/pool";
import type { Cell, Engine, Rows } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";
import { holdsOwnSql, type Rel } from "@/lib/tree/rel";
import { askChild, giveBack, takeChild } from "./child";
import { enter } from "./lanes";
import type { SandboxRequest } from "./protocol";

const STALL_SECONDS = 60;

/** Without `askerId`, as for a check on empty tables, only the limit for everyone holds. */
export async function askSandbox(request: SandboxRequest, signal?: AbortSignal, askerId?: string): Promise<Rows> {
  const leave = await enter("query", askerId, signal);
  try {
    const child = takeChild();
    return await askChild(child, request, signal).finally(() => giveBack(child));
  } finally {
    leave();
  }
}

async function* download(file: string, sql: string, askerId: string, signal?: AbortSignal): AsyncIterable<Cell[][]> {
  const leave = await enter("download", askerId, signal);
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
export function sandboxEngine({ id, source }: StoredDataset, askerId: string): Engine {
  if (source.kind !== "duckdb") throw badInput(msg("sql-not-on-warehouse"));
  const file = datasetPath(id, source.file);
  return {
    kind: "duckdb",
    async run(sql, signal) {
      const release = await hold(file);
      return askSandbox({ kind: "run", file, sql }, signal, askerId).finally(release);
    },
    async *stream(sql, signal) {
      const release = await hold(file);
      try {
        yield* download(file, sql, askerId, signal);
      } finally {
        await release();
      }
    },
  };
}

/** The engine for a look at a dataset's values, which in a saved table may come from its owner's SQL. */
export function engineForTree(dataset: StoredDataset, rel: Rel, usual: Engine): Engine {
  return holdsOwnSql(rel) ? sandboxEngine(dataset, dataset.ownerId) : usual;
}
