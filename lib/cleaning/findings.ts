import { appError } from "@/lib/base/errors";
import { processState } from "@/lib/base/process-state";
import type { StoredDataset, Table } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import { holdData } from "@/lib/datasets/repository";
import { rowFacts } from "@/lib/datasets/row-facts";
import type { Engine } from "@/lib/engines/engine";
import { whenIdle } from "@/lib/engines/queue";
import { msg } from "@/lib/present/messages";
import { type Finding, findProblems } from "./find";
import { plainContext } from "./replay";

// A file's findings are looked for once for each version, and never while a question waits for the engine.

/** Looking through so few cells takes no time that anyone would notice. */
const FEW_CELLS = 20_000;

/** A search gives way to questions until someone is `waiting` for it. */
type Search = { facts: string; waiting: boolean; done: Promise<Finding[]>; found?: Finding[]; failed?: true };

function searches(): WeakMap<Table, Search> {
  return processState("findings", () => new WeakMap());
}

/** Its id changes with its number of rows, so that one which was ignored comes back when a new file adds to it. */
export function findingId({ kind, table, columns, rows }: Finding): string {
  return JSON.stringify([kind, table, columns, rows]);
}

function heeded({ meanings }: StoredDataset, findings: Finding[]): Finding[] {
  return findings.filter((one) => !meanings.ignoredFindings.includes(findingId(one)));
}

function currentSearch(dataset: StoredDataset, table: Table): Search | undefined {
  const known = searches().get(table);
  return known?.facts === JSON.stringify(rowFacts(dataset, table.name)) ? known : undefined;
}

/** One that failed, perhaps for want of memory, is tried again only when it is `asked` for. */
function searchOf(dataset: StoredDataset, table: Table, asked: boolean): Search {
  const known = currentSearch(dataset, table);
  if (known && !(known.failed && asked)) return known;
  const state = { waiting: false };
  const engine = engineFor(dataset);
  const onThisVersion = (sql: string, signal?: AbortSignal): ReturnType<Engine["run"]> =>
    holdData(dataset, (held) => {
      if (held !== dataset) throw appError(409, msg("dataset-changed"));
      return engine.run(sql, signal);
    });
  const run: Engine["run"] = (sql) =>
    whenIdle(
      (signal) => onThisVersion(sql, signal),
      () => state.waiting,
    );
  // Its groupings are not kept: they would neither give way to a question nor serve one.
  const yielding = { ...engine, run, keeping: undefined };
  // Started on the next turn, by when the caller has said whether it waits.
  const done = Promise.resolve().then(() => findProblems(table, plainContext(dataset, yielding)));
  const search: Search = Object.assign(state, { facts: JSON.stringify(rowFacts(dataset, table.name)), done });
  searches().set(table, search);
  done.then(
    (found) => Object.assign(search, { found }),
    () => Object.assign(search, { failed: true }),
  );
  return search;
}

const isSmall = ({ rowCount, columns }: Table): boolean => rowCount * columns.length <= FEW_CELLS;

/** A warehouse changes without telling us and may charge for a scan, so it is searched each time, and only if `asked`. */
export async function findingsOf(
  dataset: StoredDataset,
  table: Table,
  asked: boolean,
  signal?: AbortSignal,
): Promise<Finding[]> {
  if (dataset.source.kind !== "duckdb")
    return asked ? heeded(dataset, await findProblems(table, plainContext(dataset, engineFor(dataset), signal))) : [];
  const search = searchOf(dataset, table, asked);
  search.waiting ||= asked || isSmall(table);
  return heeded(dataset, await search.done);
}

/** The findings that an answer can have without waiting. The others are looked for meanwhile. */
export async function findingsAtHand(dataset: StoredDataset, table: Table): Promise<Finding[]> {
  const all = findingsOf(dataset, table, false).catch(() => []);
  return isSmall(table) || currentSearch(dataset, table)?.found ? all : [];
}

/** How many of its tables have been searched, which an answer's notes depend on. */
export function tablesSearched(dataset: StoredDataset): number {
  return dataset.tables.filter((table) => isSmall(table) || searches().get(table)?.found).length;
}
