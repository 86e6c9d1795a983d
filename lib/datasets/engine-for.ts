import { duckdbEngine } from "@/lib/engines/duckdb/engine";
import type { Engine } from "@/lib/engines/engine";
import type { StoredDataset } from "./dataset";
import { datasetPath } from "./files";

export function engineFor({ id, source }: StoredDataset): Engine {
  if (source.kind !== "duckdb") throw new Error(`No engine for ${source.kind}`);
  return duckdbEngine(datasetPath(id, source.file));
}
