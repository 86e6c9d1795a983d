import { sumOf } from "@/lib/base/lists";
import { schemaOf, type Table, type TableSchema } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import { stepsOn } from "@/lib/plan/clean";
import type { CleanStep, Plan, Spellings } from "@/lib/plan/plan";
import type { FindingKind } from "@/lib/present/messages/cleaning";
import { type Cleaned, uncleaned } from "@/lib/query/clean/cleaned-table";
import { columnNamed, testOf } from "@/lib/query/clean/stage";
import type { RunContext } from "@/lib/query/context";
import { lookUpRow } from "@/lib/query/run";
import { call, countRows, isBlank } from "@/lib/tree/expr";
import { define, type Rel, summarise } from "@/lib/tree/rel";
import { areByChance, hasStrayBlanks, holdsNames, nearKeyOf, suspicionsOf } from "./checks";
import type { Cluster, Member } from "./cluster";
import { findSpellings, toSpellings } from "./spellings";

/** Something in a table that would change an answer. It holds cells, so it is never for the model. */
export type Finding = {
  kind: FindingKind;
  table: string;
  /** The one at fault first; none for whole rows. */
  columns: string[];
  rows: number;
  /** For spellings: how many names have several, and the first few. They are `new` after an earlier merge. */
  names?: { count: number; examples: Spellings; new: boolean };
  fix: CleanStep;
  /** Lists its rows. */
  show: Plan;
};

type Search = { table: Table; stage: Cleaned; rows: Rel; context: RunContext };

const MOST_NAME_COLUMNS = 40;
const MOST_SHOWN_SPELLINGS = 1000;
const MOST_KEY_REPEATS = 0.1;
/** Among so few values, one that is a slip away from another is no coincidence. */
const FEW_LABELS = 100;
/** Any long list of names has a stray full stop or two. */
const STRAY_ROWS = 10;
const STRAY_SHARE = 0.001;

/** How many rows there are, and how many once each is counted once. */
export async function countCopies(rows: Rel, context: RunContext): Promise<{ rows: number; copies: number }> {
  const size = define(countRows());
  const [all, distinct] = await lookUpRow(context, summarise(rows, rows.columns, [size]), [
    call("sum", size.column),
    countRows(),
  ]);
  return { rows: Number(all), copies: Number(all) - Number(distinct) };
}

/** Of whole rows, or else of those that share a `key`. */
export function copiesFinding(table: TableSchema, key: string[], rows: number): Finding {
  const fix: CleanStep = { op: "dedupe", ...(key[0] && { columns: key }) };
  const sort = (key[0] ? key : table.columns.map(({ name }) => name)).slice(0, 6).map((column) => ({ column }));
  const show = { table: table.name, clean: [{ ...fix, keep: "repeated" as const }], sort, allRows: true };
  return { kind: key[0] ? "keys" : "duplicates", table: table.name, columns: key, rows, fix, show };
}

async function duplicates({ table, stage, rows, context }: Search): Promise<Finding[]> {
  const named = nearKeyOf(table, rowFacts(context.dataset, table.name));
  const key = named && columnNamed(stage, named.name);
  const counts = key && [call("count", key), call("count_distinct", key), countRows()];
  const [keyed = 0, keys = 0, all] = counts ? (await lookUpRow(context, rows, counts)).map(Number) : [];
  // One column is far less to count than all of them.
  if (keys === all) return [];
  const { copies } = await countCopies(rows, context);
  const clashes = keyed - keys - copies;
  return [
    ...(copies > 0 && !areByChance(table, copies) ? [copiesFinding(table, [], copies)] : []),
    ...(key && clashes > 0 && clashes <= keyed * MOST_KEY_REPEATS ? [copiesFinding(table, [key.name], clashes)] : []),
  ];
}

async function spellings({ table, stage, rows, context }: Search): Promise<Finding[]> {
  const facts = rowFacts(context.dataset, table.name);
  const findings: Finding[] = [];
  for (const { name, profile } of table.columns.filter((one) => holdsNames(one, facts)).slice(0, MOST_NAME_COLUMNS)) {
    const kept = stepsOn(table.cleaning?.steps).findLast((step) => step.op === "merge" && step.column === name);
    const clusters = await findSpellings(rows, columnNamed(stage, name), kept ?? {}, context);
    const isNew = (member: Member): boolean => member.likely && member.reason !== "kept";
    const isSure = ({ name: own, members }: Cluster): boolean =>
      members.some(
        (one) => isNew(one) && one.value !== own && (one.reason !== "near" || kept || profile.distinct <= FEW_LABELS),
      );
    if (!clusters.some(isSure)) continue;
    const groups = toSpellings(clusters, isNew);
    const values = new Set(groups.flatMap((group) => group.values));
    const changing = sumOf(
      clusters.flatMap(({ members }) => members),
      ({ value, count }) => (values.has(value) ? count : 0),
    );
    if (!kept && profile.distinct > FEW_LABELS && changing <= Math.min(STRAY_ROWS, table.rowCount * STRAY_SHARE))
      continue;
    const listed = groups.flatMap((group) => [group.name, ...group.values]).slice(0, MOST_SHOWN_SPELLINGS);
    findings.push({
      kind: "spellings",
      table: table.name,
      columns: [name],
      rows: changing,
      names: {
        count: groups.length,
        new: !!kept,
        examples: groups.slice(0, 3).map((one) => ({ ...one, values: one.values.slice(0, 4) })),
      },
      fix: { op: "merge", column: name },
      show: {
        table: table.name,
        filters: [{ column: name, op: "in", values: listed, key: {} }],
        sort: [{ column: name }],
        allRows: true,
      },
    });
  }
  return findings;
}

/** All that one pass over the rows can count. */
async function oddValues({ table, stage, rows, context }: Search): Promise<Finding[]> {
  const suspicions = suspicionsOf(table, rowFacts(context.dataset, table.name), new Date());
  const gappy = table.columns.filter((one) => hasStrayBlanks(one, table.rowCount));
  const tests = await Promise.all(suspicions.map(({ filters }) => testOf(stage, filters)(rows, context)));
  const all = [...tests, ...gappy.map(({ name }) => isBlank(columnNamed(stage, name)))];
  if (all.length === 0) return [];
  const [total = 0, ...counts] = (
    await lookUpRow(context, rows, [countRows(), ...all.map((test) => countRows(test))])
  ).map(Number);
  const blanks = gappy.map(({ name }) => ({
    kind: "blanks" as const,
    columns: [name],
    filters: [{ column: name, op: "blank" as const }],
    // Only the user knows what belongs there.
    fix: { op: "fill" as const, column: name, value: "" },
    mostShare: 1,
  }));
  return [...suspicions, ...blanks].flatMap(({ filters, mostShare, ...finding }, at) => {
    const count = counts[at] ?? 0;
    const show = { table: table.name, filters, allRows: true };
    return count > 0 && count <= Math.max(1, total * mostShare)
      ? { ...finding, table: table.name, rows: count, show }
      : [];
  });
}

/** Looks through a stored table, one query at a time. */
export async function findProblems(table: Table, context: RunContext): Promise<Finding[]> {
  if (table.rowCount < 2) return [];
  const stage = uncleaned(schemaOf(context.dataset), table);
  const search = { table, stage, context, rows: (await stage.open(context)).rel };
  return [...(await duplicates(search)), ...(await spellings(search)), ...(await oddValues(search))];
}
