import { warehouseOf } from "@/lib/connections/repository";
import { duckdbEngine } from "@/lib/engines/duckdb/engine";
import type { Engine } from "@/lib/engines/engine";
import { warehouseEngine } from "@/lib/engines/warehouse/engine";
import type { StoredDataset } from "./dataset";
import { datasetPath } from "./files";

export function engineFor({ id, source }: StoredDataset): Engine {
  if (source.kind === "duckdb") return duckdbEngine(datasetPath(id, source.file));
  return warehouseEngine(source.kind, () => warehouseOf(source.connectionId));
}
