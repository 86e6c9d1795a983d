import { groupBy } from "@/lib/base/lists";
import { LARGE_ROWS } from "@/lib/datasets/dataset";
import type { Cell, Keep } from "@/lib/engines/engine";
import { dialectOf } from "@/lib/sql/dialects";
import { printSql } from "@/lib/sql/print";
import { type Aggregate, columnsOf, type Def, demandOf, mapInputs, type Rel, select } from "@/lib/tree/rel";
import type { RunContext } from "../context";
import { bracketed } from "./percentiles";
import { byDateParts } from "./periods";

// On a large file each grouping is computed by itself and kept. A pivot's totals, an edit that leaves the groups alone,
// and a later step then start from it. The rows are those of the whole statement, which is what the user is shown.

type Shortcuts = { keep: Keep; print(rel: Rel): string; ask(rel: Rel): Promise<Cell[][]> };

function readsMuch(rel: Rel): boolean {
  return [...demandOf(rel).columns.keys()].some((one) => one.kind === "scan" && one.table.rowCount >= LARGE_ROWS);
}

/** Under names of their own, so that what a column is called makes no other statement. */
function numbered(rel: Rel, defs: Def[]): Rel {
  return select(
    rel,
    defs.map(({ column }, at) => ({ column: { ...column, id: -column.id, name: `c${at}` }, expr: column })),
  );
}

/** The groups' columns that are `wanted`, read from a kept table. */
async function kept(groups: Aggregate, wanted: Set<number>, { keep, print, ask }: Shortcuts): Promise<Rel> {
  const only = (defs: Def[]): Aggregate => {
    const values = defs.filter((def) => !groups.keys.includes(def));
    return { ...groups, values, columns: columnsOf([...groups.keys, ...values]) };
  };
  const sqlOf = (defs: Def[]): string => print(numbered(only(defs), defs));
  const described = [...groups.keys, ...groups.values.filter(({ column }) => wanted.has(column.id))].map((def) => ({
    def,
    key: sqlOf([def]),
  }));
  const alike = groupBy(described, ({ key }) => key).flatMap((same) => same.slice(0, 1));
  const defs = alike.map(({ def }) => def);
  const from = async (rel: Rel, rows: string): Promise<Rel> => {
    const {
      path,
      rowCount,
      columns: held,
    } = await keep(
      rows,
      alike.map(({ key }) => key),
      () => print(numbered(rel, defs)),
    );
    const columns = described.map(({ def, key }) => ({ ...def.column, name: `c${held.indexOf(key)}` }));
    return { kind: "scan", table: { name: "kept", path, rowCount, columns }, columns };
  };
  const quick = await bracketed(only(defs), ask);
  const tried = quick && (await from(quick.rel, `bracketed ${sqlOf([])}`));
  if (tried && (await quick.holds(tried))) return tried;
  return from(byDateParts(only(defs)), sqlOf([]));
}

/** The tree with kept tables in place of its large groupings, innermost first. */
async function shortened(root: Rel, shortcuts: Shortcuts): Promise<Rel> {
  const demand = demandOf(root).columns;
  const done = new Map<Rel, Rel>();
  async function visit(rel: Rel): Promise<void> {
    const wanted = demand.get(rel);
    if (!wanted || done.has(rel)) return;
    const inputs: Rel[] = [];
    mapInputs(rel, (input) => inputs[inputs.push(input) - 1] as Rel);
    for (const input of inputs) await visit(input);
    const made = mapInputs(rel, (input) => done.get(input) ?? input);
    const isWorthIt = made.kind === "aggregate" && made.keys.length + wanted.size > 0 && readsMuch(made);
    done.set(rel, isWorthIt ? await kept(made, wanted, shortcuts) : made);
  }
  await visit(root);
  return done.get(root) ?? root;
}

/** Nothing, where the engine keeps nothing or the plain statement is as quick. */
export function rowsByShortcuts(rel: Rel, { engine, dataset, signal }: RunContext): Promise<Cell[][]> | undefined {
  if (!engine.keeping || !readsMuch(rel)) return undefined;
  const print = (part: Rel): string => printSql(part, dialectOf(engine.kind), dataset.tables);
  const ask = async (part: Rel): Promise<Cell[][]> => (await engine.run(print(part), signal)).rows;
  return engine.keeping(async (keep) => ask(await shortened(rel, { keep, print, ask })), signal);
}
