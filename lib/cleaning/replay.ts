import { isAppError } from "@/lib/base/errors";
import { type Cleaning, type StoredDataset, schemaOf, type Table } from "@/lib/datasets/dataset";
import type { Engine } from "@/lib/engines/engine";
import { stepsOn } from "@/lib/plan/clean";
import type { CleanStep } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import { named } from "@/lib/query/bind/names";
import { afterStep, type Cleaned, uncleaned } from "@/lib/query/clean/cleaned-table";
import { newTrace, type RunContext } from "@/lib/query/context";
import type { Rel } from "@/lib/tree/rel";

// Kept steps, done again to whatever a table now holds.

/** `rel` holds the stage's columns, then those of its order. */
export type Replayed = { stage: Cleaned; rel: Rel; skipped: Cleaning["skipped"] };

/** A table before its cleaning, and the steps for it. `done` is the outcome, where that is known to be current. */
export type Uncleaned = { source: Table; steps: CleanStep[]; done?: Table };

export function sourceOf(table: Table): Table {
  return table.cleaning?.source ?? table;
}

/** For the product's own queries, which hold no user's SQL and name no earlier result. */
export function plainContext(dataset: StoredDataset, engine: Engine, signal?: AbortSignal): RunContext {
  const unused = (): never => {
    throw new Error("Cleaning runs no SQL of a user's");
  };
  return { dataset, engine, signal, sandbox: unused, earlierResult: unused, trace: newTrace() };
}

/** A step that the table no longer fits is passed over, so that a new file never loses its other steps or its rows. */
export async function replay(source: Table, steps: CleanStep[], context: RunContext): Promise<Replayed> {
  let stage = uncleaned(schemaOf(context.dataset), source);
  let opened = await stage.open(context);
  const skipped: Replayed["skipped"] = [];
  for (const [at, step] of steps.entries()) {
    if (step.off) continue;
    try {
      const before = opened;
      const next = afterStep({ ...stage, open: async () => before }, step);
      opened = await next.open(context);
      stage = next;
    } catch (error) {
      if (!isAppError(error) || !(error.status === 400 || error.detail.code.startsWith("clean-"))) throw error;
      skipped.push({ at, problem: error.detail });
    }
  }
  return { stage, rel: opened.rel, skipped };
}

export function looksUp(steps: CleanStep[]): string[] {
  return stepsOn(steps).flatMap(({ op, from }) => (op === "lookup" && from ? from : []));
}

/** Every table cleaned, each after those that it looks up in. `clean` is given the others as they then are. */
export async function cleanEach(
  all: Uncleaned[],
  clean: (one: Uncleaned, tables: Table[]) => Promise<Table>,
): Promise<Table[]> {
  const tables = all.map(({ source, done }) => done ?? source);
  const begun = new Set<Uncleaned>();
  async function visit(one: Uncleaned): Promise<void> {
    if (one.done || one.steps.length === 0 || begun.has(one)) return;
    begun.add(one);
    for (const name of looksUp(one.steps))
      for (const other of named(all, name, ({ source }) => source.name)) await visit(other);
    tables[all.indexOf(one)] = await clean(one, [...tables]);
  }
  for (const one of all) await visit(one);
  return tables;
}

/** The described outcome of a replay as the dataset's table. */
export function asCleaned(made: Table, { stage, skipped }: Replayed, kept: Omit<Cleaning, "skipped">): Table {
  const columns = made.columns.map((column, at) => {
    const origin = stage.columns[at]?.origin;
    const read = kept.source.columns.find(({ name }) => origin?.table === made.name && name === origin.column);
    const unread = Math.min(read?.profile.unread ?? 0, column.profile.blanks);
    return unread > 0 ? { ...column, profile: { ...column.profile, unread } } : column;
  });
  const others = (made.facts?.orders ?? []).filter(({ column }) => !stage.orders.some((one) => one.column === column));
  const facts = made.facts && { ...made.facts, orders: [...others, ...stage.orders] };
  return { ...made, columns, facts, cleaning: { ...kept, skipped } };
}

export function skippedNotes({ name, cleaning }: Table): Message[] {
  return (cleaning?.skipped ?? []).map(({ at, problem }) =>
    msg("clean-step-skipped", { table: name, place: at + 1, problem }),
  );
}
