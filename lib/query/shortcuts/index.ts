import type { Cell } from "@/lib/engines/engine";
import { dialectOf } from "@/lib/sql/dialects";
import { printSql } from "@/lib/sql/print";
import { demandOf, mapInputs, type Rel } from "@/lib/tree/rel";
import type { RunContext } from "../context";
import { keptGroups } from "./groups";
import { readsMuch, type Shortcuts } from "./kept-tables";
import { keptSlice } from "./slices";

// On a large file each grouping is computed by itself and kept, as are the rows under a board's filter. Totals, edits,
// later steps and other tiles then start from them. The rows are those of the whole statement, which the user is shown.

/** The tree with kept tables in place of its large parts. What lies under a part that is found is not computed. */
function shortened(root: Rel, shortcuts: Shortcuts): Promise<Rel> {
  const demand = demandOf(root).columns;
  const done = new Map<Rel, Rel>();
  async function withInputs<T extends Rel>(rel: T): Promise<T> {
    const inputs: Rel[] = [];
    mapInputs(rel, (input) => inputs[inputs.push(input) - 1] as Rel);
    for (const input of inputs) await visit(input);
    return mapInputs(rel, (input) => done.get(input) ?? input) as T;
  }
  async function visit(rel: Rel): Promise<Rel> {
    const wanted = demand.get(rel);
    if (wanted && !done.has(rel) && readsMuch(rel)) {
      const kept = await (rel.kind === "aggregate"
        ? keptGroups(rel, wanted, withInputs, shortcuts)
        : keptSlice(rel, wanted, shortcuts));
      done.set(rel, kept ?? (await withInputs(rel)));
    }
    return done.get(rel) ?? rel;
  }
  return visit(root);
}

/** Nothing, where the engine keeps nothing or the plain statement is as quick. */
export function rowsByShortcuts(rel: Rel, context: RunContext): Promise<Cell[][]> | undefined {
  const { engine, dataset, signal } = context;
  if (!engine.keeping || !readsMuch(rel)) return undefined;
  const print = (part: Rel): string => printSql(part, dialectOf(engine.kind), dataset.tables);
  const ask = async (part: Rel): Promise<Cell[][]> => (await engine.run(print(part), signal)).rows;
  return engine.keeping(async (shelf) => ask(await shortened(rel, { shelf, print, ask, context })), signal);
}
