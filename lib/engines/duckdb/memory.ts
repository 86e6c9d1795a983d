import { totalmem } from "node:os";
import { numberSetting } from "@/lib/base/settings";

const USUAL_MEGABYTES = 2048;
/** Under this limit DuckDB writes a table on one thread only. It then uses about a quarter of it. */
const MEGABYTES_PER_COLUMN = 17;

/** The setting, or else what is wanted, up to a quarter of the machine or container. */
function allowed(wanted: number): number {
  const bytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return numberSetting("ASKFRAME_QUERY_MEMORY_MB", Math.min(wanted, Math.floor(bytes / 4 / 2 ** 20)));
}

export function queryMegabytes(): number {
  return allowed(USUAL_MEGABYTES);
}

export function importMegabytes(columns: number): number {
  return allowed(Math.max(USUAL_MEGABYTES, MEGABYTES_PER_COLUMN * columns));
}
