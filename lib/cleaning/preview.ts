import { badInput } from "@/lib/base/errors";
import { type ColumnSchema, type StoredDataset, schemaOf, type Table } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import type { Cell } from "@/lib/engines/engine";
import type { CleanStep } from "@/lib/plan/plan";
import { addsUp, isNumeric, namesIdentifier, namesYear } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { changeBy, schemaColumns, uncleaned } from "@/lib/query/clean/cleaned-table";
import { columnNamed, testOf } from "@/lib/query/clean/stage";
import type { RunContext } from "@/lib/query/context";
import { lookUpRow, rowsOf } from "@/lib/query/run";
import { asText, type Column, call, countRows, isBlank, notBlank } from "@/lib/tree/expr";
import { define, limit, type Rel, select, sort, summarise, where } from "@/lib/tree/rel";
import type { Cluster } from "./cluster";
import { plainContext, type Replayed, replay } from "./replay";
import { findSpellings } from "./spellings";

const MOST_TOTALS = 5;
const MOST_EXAMPLES = 8;
const MOST_CONTEXT_COLUMNS = 8;
/** The rest come up once these are decided. */
const MOST_OPEN_CLUSTERS = 2000;

/** Null where the table has no such column. */
export type Figure = { column?: ColumnSchema; before: number | null; after: number | null };
/** What one step does: the `rows` that it touches, or each old value beside the new, with its number of rows last. */
export type Examples = { kind: "rows" | "values"; columns: ColumnSchema[]; rows: Cell[][]; blanked?: number };

export type Outcome = {
  /** The number of rows, then the total of each amount. */
  figures: Figure[];
  /** The columns that the step has to work on, and those at the end. */
  input: ColumnSchema[];
  columns: ColumnSchema[];
  skipped: Replayed["skipped"];
  examples?: Examples;
};

const isAmount = (one: Column): boolean =>
  isNumeric(one) && addsUp(one) && !namesIdentifier(one.name) && !namesYear(one.name);

async function figuresOf(table: Table, after: Replayed, context: RunContext): Promise<Figure[]> {
  const now = uncleaned(schemaOf(context.dataset), table);
  const amounts = [
    ...new Map([...now.columns, ...after.stage.columns].filter(isAmount).map((one) => [one.name, one])).values(),
  ];
  const isChanged = ({ name, origin }: Column): boolean => origin?.column !== name;
  const summed = amounts.sort((a, b) => Number(isChanged(b)) - Number(isChanged(a))).slice(0, MOST_TOTALS);
  const totals = async (rows: Rel, columns: Column[]): Promise<(number | null)[]> => {
    const own = summed.map(({ name }) => columns.find((one) => one.name === name && isNumeric(one)));
    const [count, ...sums] = await lookUpRow(context, rows, [
      countRows(),
      ...own.map((one) => (one ? call("sum", one) : countRows())),
    ]);
    return [Number(count), ...own.map((one, at) => (one ? Number(sums[at]) : null))];
  };
  const before = await totals((await now.open(context)).rel, now.columns);
  const then = await totals(after.rel, after.stage.columns);
  return [undefined, ...schemaColumns(summed)].map((column, at) => ({
    column,
    before: before[at] ?? null,
    after: then[at] ?? null,
  }));
}

async function touchedRows({ stage, rel }: Replayed, step: CleanStep, context: RunContext): Promise<Examples> {
  const rows =
    step.op === "drop"
      ? where(rel, await testOf(stage, step.filters ?? [])(rel, context))
      : await changeBy(stage, { ...step, keep: "repeated" }).rows(rel, context);
  const named = [...(step.columns ?? []), ...(step.filters ?? []).map(({ column }) => column)];
  const shown = [...new Set([...named.map((name) => columnNamed(stage, name)), ...stage.columns])].slice(
    0,
    MOST_CONTEXT_COLUMNS,
  );
  const first = limit(
    sort(
      rows,
      shown.map((by) => ({ by })),
    ),
    MOST_EXAMPLES,
  );
  return { kind: "rows", columns: schemaColumns(shown), rows: await rowsOf(select(first, shown), context) };
}

async function changedValues(
  { stage, rel }: Replayed,
  step: CleanStep,
  context: RunContext,
): Promise<Examples | undefined> {
  const change = changeBy(stage, step);
  const made = change.columns.filter((one) => !stage.columns.includes(one));
  const [first] = made;
  if (!first || step.op === "rename") return undefined;
  const old = step.column === undefined ? undefined : columnNamed(stage, step.column);
  const all = await change.rows(rel, context);
  const inPlace = old && !change.columns.includes(old) && step.op !== "retype";
  const rows = inPlace ? where(all, call("differs", asText(old), asText(first))) : all;
  const shown = [...(old ? [old] : []), ...made].slice(0, MOST_CONTEXT_COLUMNS);
  const [keys, count] = [shown.map((one) => define(one)), define(countRows())];
  // Values that a new type can't hold come first: they are what the user must see.
  const lost = step.op === "retype" && old ? call("and", notBlank(old), isBlank(first)) : undefined;
  const blankFirst = lost ? keys.slice(1).map(({ column }) => ({ by: call("flag", notBlank(column)) })) : [];
  const order = [...blankFirst, { by: count.column, desc: true }, ...keys.map(({ column }) => ({ by: column }))];
  return {
    kind: "values",
    columns: schemaColumns(shown),
    rows: await rowsOf(limit(sort(summarise(rows, keys, [count]), order), MOST_EXAMPLES), context),
    blanked: lost && Number((await lookUpRow(context, all, [countRows(lost)]))[0]),
  };
}

/** Steps for a table, which begin at `start`: the table as it was read, or as it now is. */
export type Trial = {
  dataset: StoredDataset;
  table: Table;
  start: Table;
  steps: CleanStep[];
  at?: number;
  signal?: AbortSignal;
};

/** What the table would be after these steps, and what the one `at` a place does. */
export async function previewSteps({ dataset, table, start, steps, at, signal }: Trial): Promise<Outcome> {
  const context = plainContext(dataset, engineFor(dataset), signal);
  const [before, after] = [await replay(start, steps.slice(0, at), context), await replay(start, steps, context)];
  const step = after.skipped.some((one) => one.at === at) ? undefined : steps[at ?? -1];
  const examplesOf = step?.op === "dedupe" || step?.op === "drop" ? touchedRows : changedValues;
  return {
    figures: await figuresOf(table, after, context),
    input: schemaColumns(before.stage.columns),
    columns: schemaColumns(after.stage.columns),
    skipped: after.skipped,
    examples: step && (await examplesOf(before, step, context)),
  };
}

/** `more` groups are open, and wait their turn. */
export type Review = { clusters: Cluster[]; more: number };

/** The groups to review for the last of the steps, which merges. */
export async function reviewSpellings({ dataset, start, steps, signal }: Trial): Promise<Review> {
  const context = plainContext(dataset, engineFor(dataset), signal);
  const step = steps.at(-1);
  if (step?.op !== "merge" || !step.column) throw badInput(msg("measure-needs", { fn: "merge", argument: "column" }));
  const { stage, rel } = await replay(start, steps.slice(0, -1), context);
  changeBy(stage, { ...step, spellings: [] });
  const all = await findSpellings(rel, columnNamed(stage, step.column), step, context);
  const isKept = ({ members }: Cluster): boolean => members.some(({ reason }) => reason === "kept");
  const clusters = all.filter((one, at) => at < MOST_OPEN_CLUSTERS || isKept(one));
  return { clusters, more: all.filter(({ open }) => open).length - clusters.filter(({ open }) => open).length };
}
