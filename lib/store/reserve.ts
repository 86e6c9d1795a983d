import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { isDiskFull } from "@/lib/base/errors";
import { dataPath } from "@/lib/base/paths";

// Asking a question and even deleting a dataset write to the store, so it keeps some room for when the disk fills.
const RESERVE_BYTES = 8 * 2 ** 20;

function reservePath(): string {
  return dataPath("reserve");
}

/** Sets the room aside, if the disk has it. */
export async function keepReserve(): Promise<void> {
  if (existsSync(reservePath())) return;
  await writeFile(reservePath(), Buffer.alloc(RESERVE_BYTES)).catch(() => rm(reservePath(), { force: true }));
}

/** A write that failed has been rolled back, so it is safe to try once more with the room released. */
export function drawingOnReserve<Args extends unknown[], T>(
  write: (...args: Args) => Promise<T>,
): (...args: Args) => Promise<T> {
  return (...args) =>
    write(...args).catch(async (error) => {
      if (!isDiskFull(error)) throw error;
      await rm(reservePath(), { force: true });
      return write(...args);
    });
}
