import type { Cell } from "@/lib/engines/engine";
import type { RunContext } from "@/lib/tools/tool";
import { remember } from "./remember";

/** Runs a small helping query, once for each version of a file. */
export function lookUp({ dataset, engine, signal }: RunContext, sql: string): Promise<Cell[][]> {
  return remember(dataset, sql, async () => (await engine.run(sql, signal)).rows);
}
