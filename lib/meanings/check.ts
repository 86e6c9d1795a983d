import { isDeepStrictEqual } from "node:util";
import { badInput, isAppError, parseInput } from "@/lib/base/errors";
import { fold } from "@/lib/base/text-match";
import { type Column, type StoredDataset, schemaOf, type Table } from "@/lib/datasets/dataset";
import {
  type ColumnRef,
  keyColumns,
  type Meanings,
  meaningsSchema,
  type Relation,
  type SavedColumn,
  type SideBySide,
} from "@/lib/datasets/meanings";
import type { Plan } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { bindPlan } from "@/lib/query/bind/plan";
import type { RunContext } from "@/lib/query/context";
import { resolvePlan } from "@/lib/query/resolve/plan";
import { contextFor } from "@/lib/tools/context";
import { withSaved } from "@/lib/tools/saved/open";
import { repeatsIn } from "./key-values";
import { checkRowFacts } from "./row-facts";

type Lists = Omit<Meanings, "shareResults" | "verified" | "tables" | "fiscalYearStart">;

const editable = meaningsSchema.omit({ verified: true, tables: true }).strict();

/** What must not occur twice in each list. */
const IDENTITY: { [List in keyof Lists]: (entry: Lists[List][number]) => string[] } = {
  ignoredFindings: (id) => [id],
  descriptions: ({ table, column }) => [table, column],
  synonyms: ({ word, table, column, value }) => (value === undefined ? [word] : [word, table, column]),
  roles: ({ table, role }) => [table, role],
  metrics: ({ name }) => [name],
  columns: ({ table, name }) => [table, name],
  relations: ({ from, to, also = [] }) => [from.table, from.column, ...also.map((pair) => pair.from), to.table],
  sideBySide: ({ left, right }) => [left, right].sort(),
  rows: ({ table }) => [table],
  defaultFilters: ({ table }) => [table],
  sharedLabels: ({ table, column }) => [table, column],
};

function locate({ tables }: StoredDataset, ref: ColumnRef): { table: Table; column: Column } {
  const table = tables.find(({ name }) => name === ref.table);
  const column = table?.columns.find(({ name }) => name === ref.column);
  if (!table || !column) throw badInput(msg("meaning-no-column", ref));
  return { table, column };
}

async function checkRelation(context: RunContext, relation: Relation): Promise<void> {
  const { dataset } = context;
  const pairs = keyColumns(relation);
  for (const [from, to] of pairs)
    if (locate(dataset, from).column.type !== locate(dataset, to).column.type)
      throw badInput(msg("meaning-key-types", { from, to }));
  if (pairs.every(([from, to]) => isDeepStrictEqual(from, to))) throw badInput(msg("meaning-same-column"));
  const columns = pairs.map(([, to]) => locate(dataset, to).column);
  const repeats = await repeatsIn(context, { table: locate(dataset, relation.to).table, columns });
  const column = columns.map(({ name }) => name).join(" + ");
  if (repeats > 0) throw badInput(msg("meaning-key-repeats", { table: relation.to.table, column, repeats }));
}

function checkSideBySide(dataset: StoredDataset, link: SideBySide): void {
  if (link.left === link.right) throw badInput(msg("meaning-same-table"));
  for (const pair of link.on) {
    const [from, to] = [
      { table: link.left, column: pair.left },
      { table: link.right, column: pair.right },
    ];
    const [left, right] = [locate(dataset, from).column, locate(dataset, to).column];
    if (
      left.type !== right.type &&
      !(isTemporal(left) && isTemporal(right)) &&
      ![left, right].every(({ type }) => type === "text" || type === "integer")
    )
      throw badInput(msg("meaning-key-types", { from, to }));
    if (pair.grain && !isTemporal(left))
      throw badInput(msg("meaning-wrong-type", { column: left.name, needs: "dates" }));
  }
}

function checkRole(dataset: StoredDataset, entry: Meanings["roles"][number]): void {
  const { type } = locate(dataset, entry).column;
  const needsNumbers = entry.role !== "name" && entry.role !== "department";
  if (needsNumbers && !isNumeric({ type })) throw badInput(msg("meaning-role-type", entry));
}

function checkSynonym(dataset: StoredDataset, entry: Meanings["synonyms"][number]): void {
  const { table, column } = locate(dataset, entry);
  const taken = table.columns.some((other) => other !== column && fold(other.name) === fold(entry.word));
  if (taken && entry.value === undefined) throw badInput(msg("meaning-is-column", { word: entry.word }));
}

async function checkPlan(dataset: StoredDataset, plan: Plan, signal?: AbortSignal): Promise<void> {
  const schema = schemaOf(dataset);
  // A plan may spell its table loosely, but meanings are looked up by the exact name.
  const known = schema.tables.map(({ name }) => name);
  if (!known.includes(plan.table ?? "")) throw badInput(msg("no-such-table", { name: plan.table ?? "", known }));
  const refusal = badInput(msg("meaning-earlier-result"));
  const filters = [plan, ...(plan.measures ?? [])].flatMap((part) => part.filters ?? []);
  if (filters.some(({ result }) => result)) throw refusal;
  // A value that matches nothing would stop every question that uses this meaning.
  const context = contextFor(dataset, { user: { id: dataset.ownerId }, signal });
  await resolvePlan(bindPlan(schema, plan), context).catch((error) => {
    const nearest = isAppError(error) ? error.choice?.options.flatMap(({ synonym }) => synonym ?? []) : undefined;
    if (!nearest?.[0]) throw error;
    const values = nearest.slice(0, 5).flatMap(({ value }) => value ?? []);
    throw badInput(msg("meaning-no-value", { column: nearest[0].column, typed: nearest[0].word, values }));
  });
}

async function checkColumn(
  dataset: StoredDataset,
  { table, ...saved }: SavedColumn,
  signal?: AbortSignal,
): Promise<void> {
  const failure = dataset.unusable?.find((one) => one.table === table && one.column === saved.name);
  if (failure) throw badInput(failure.problem);
  await checkPlan(dataset, { table, calculated: [saved], select: [saved.name], allRows: true }, signal);
}

/** The entries that a change adds. Older ones may name a column that has gone, and must not block an edit. */
function added<List extends keyof Lists>(list: List, before: Lists, after: Lists): Lists[List][number][] {
  const entries: Lists[List][number][] = after[list];
  const identity = (entry: Lists[List][number]): string => JSON.stringify(IDENTITY[list](entry));
  const seen = new Set<string>();
  for (const entry of entries) {
    const key = ["synonyms", "metrics", "columns"].includes(list) ? identity(entry).toLowerCase() : identity(entry);
    if (seen.has(key)) throw badInput(msg("meaning-twice", { name: IDENTITY[list](entry).join(" · ") }));
    seen.add(key);
  }
  return entries.filter((entry) => !before[list].some((old) => isDeepStrictEqual(old, entry)));
}

/** Checks part of a dataset's meanings against its tables, and gives the change to store. */
export async function checkMeanings(
  stored: StoredDataset,
  input: Record<string, unknown>,
  signal?: AbortSignal,
): Promise<Partial<Meanings>> {
  // Parsing fills in every field, and those that were not sent must stay as they are.
  const sent = Object.entries(parseInput(editable, input)).filter(([field]) => field in input);
  const change: Partial<Meanings> = Object.fromEntries(sent);
  const meanings = { ...stored.meanings, ...change };
  const fresh = <List extends keyof Lists>(list: List): Lists[List][number][] =>
    list in change ? added(list, stored.meanings, meanings) : [];
  const columns = fresh("columns");
  const dataset = await withSaved("columns" in change ? { ...stored, meanings } : stored);
  const changed = { ...dataset, meanings };
  const context = contextFor(dataset, { user: { id: dataset.ownerId }, signal });

  for (const column of columns) await checkColumn(changed, column, signal);
  for (const ref of [...fresh("descriptions"), ...fresh("sharedLabels")]) locate(dataset, ref);
  for (const synonym of fresh("synonyms")) checkSynonym(dataset, synonym);
  for (const role of fresh("roles")) checkRole(dataset, role);
  for (const { name, table, measure, calculated } of fresh("metrics")) {
    if (measure.fn === "metric") throw badInput(msg("meaning-nested-metric", { name }));
    await checkPlan(changed, { table, calculated, measures: [measure], allRows: true }, signal);
  }
  for (const { table, filters } of fresh("defaultFilters"))
    await checkPlan(changed, { table, filters, allRows: true }, signal);
  for (const facts of fresh("rows")) await checkRowFacts(context, facts);
  for (const relation of fresh("relations")) await checkRelation(context, relation);
  for (const link of fresh("sideBySide")) checkSideBySide(dataset, link);
  return change;
}
