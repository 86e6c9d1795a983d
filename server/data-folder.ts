import { rm } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { createClient } from "@libsql/client/sqlite3";
import { dataFolder, dataPath, scratchFolder } from "@/lib/base/paths";
import { processState } from "@/lib/base/process-state";
import { sweepDatasetFolders } from "@/lib/ingest/sweep";
import { openStore } from "@/lib/store/db";
import { keepReserve } from "@/lib/store/reserve";

/** SQLite's file lock: the system releases it however the process ends, so it is never left stale. */
async function lockDataFolder(): Promise<void> {
  try {
    const url = pathToFileURL(dataPath("server.lock")).href;
    const lock = processState("folder-lock", () => createClient({ url, concurrency: 1 }));
    await lock.executeMultiple(
      "pragma journal_mode = memory; pragma locking_mode = exclusive; begin exclusive; commit",
    );
  } catch (cause) {
    if ((cause as { code?: string }).code !== "SQLITE_BUSY") throw cause;
    throw new Error(
      `Another Askframe is already using the data folder ${dataPath()}. Stop it, or pass another --data-dir.`,
    );
  }
}

/** Takes the data folder for this process, brings it up to date, and clears what a crash left behind. */
export async function openDataFolder(): Promise<void> {
  dataFolder();
  await lockDataFolder();
  await rm(scratchFolder(), { recursive: true, force: true });
  await openStore();
  await sweepDatasetFolders();
  await keepReserve();
}
