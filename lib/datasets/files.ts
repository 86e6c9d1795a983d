import { dataPath } from "@/lib/base/paths";

/** A dataset's folder holds its current DuckDB file and the originals that it was read from. */
export function datasetPath(id: string, ...parts: string[]): string {
  return dataPath("datasets", id, ...parts);
}
