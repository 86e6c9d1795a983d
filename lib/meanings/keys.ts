import type { Column, StoredDataset, Table } from "@/lib/datasets/dataset";
import { keyColumns, type Relation, type SideBySide } from "@/lib/datasets/meanings";
import { rowFacts } from "@/lib/datasets/row-facts";
import { guessShared, MOST_KEY_COLUMNS } from "@/lib/datasets/shared-columns";
import { isNumeric, isTemporal, namesIdentifier, spacedName } from "@/lib/present/column-kind";
import { contextFor } from "@/lib/tools/context";
import { overlapOf, repeatsIn, type Side } from "./key-values";

/** `overlap` is the share of the sampled values of `from` that `to` holds. */
export type ProposedKey = Relation & { overlap: number };
type Candidate = { from: Side; to: Side; named: boolean };

/** Opening a page must not scan a large table, least of all in a warehouse. */
const MOST_KEY_ROWS = { file: 20_000_000, warehouse: 200_000 };
/** The overlap that is enough where the names agree, and where they don't. */
const LEAST_OVERLAP = { named: 0.5, unnamed: 0.9 };
/** What a column is called that points to another row of its own table. */
const POINTS_UP = /manager|mgr|parent|supervisor|reportsto|boss|referr|mentor|上级|经理|主管|领导|父|推荐人/;

function letters(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** customer_id agrees with customers.customer_id and customers.id; id and id are each their own table's. */
function namesAgree(from: Column, table: Table, to: Column): boolean {
  const [pointer, key] = [letters(from.name), letters(to.name)];
  const entity = letters(table.name).replace(/(ies|es|s|y|e|表)$/, "");
  const isGeneric = /^(id|key|code|no|name|编号|序号|代码|名称)$/.test(key);
  if (isGeneric) return pointer !== key && entity !== "" && pointer.includes(entity);
  return pointer.endsWith(key) || (pointer.length > 2 && key.endsWith(pointer) && key.startsWith(entity));
}

function mayLink({ type }: Column): boolean {
  return ["integer", "text", "date"].includes(type);
}

function mayBeKey(table: Table, column: Column): boolean {
  const { sampled, complete, distinct, blanks } = column.profile;
  // The count of distinct values may be an estimate.
  return mayLink(column) && (sampled === true || distinct >= (complete ? 1 : 0.6) * (table.rowCount - blanks));
}

/** Whether the profiles leave room for most values of one column to be among another's. It spares a query. */
function mayOverlap({ profile: from }: Column, { profile: to }: Column): boolean {
  const held = new Set(to.values.map(({ value }) => value));
  const within = (value: Column["profile"]["min"]): boolean =>
    to.complete ? held.has(value) : to.sampled || (String(value) >= String(to.min) && String(value) <= String(to.max));
  const values = from.values.length > 0 ? from.values.map(({ value }) => value) : [from.min, from.max];
  return from.distinct <= to.distinct * 2 && values.filter(within).length >= values.length / 2;
}

function singleKeys(from: Table, to: Table): Candidate[] {
  return to.columns
    .filter((key) => mayBeKey(to, key))
    .flatMap((key) =>
      from.columns.flatMap((pointer) => {
        if (pointer === key || pointer.type !== key.type) return [];
        const pointsUp = POINTS_UP.test(letters(pointer.name)) && namesIdentifier(key.name);
        const named = from === to ? pointsUp : namesAgree(pointer, to, key);
        // Small numbers and dates overlap by chance, and a column that never repeats may be a copy of the key.
        const byValues = key.type === "text" && mayOverlap(pointer, key) && (from !== to || !mayBeKey(from, pointer));
        const sides = { from: { table: from, columns: [pointer] }, to: { table: to, columns: [key] } };
        return named || byValues ? { ...sides, named } : [];
      }),
    );
}

/** All the columns that two tables have by name, or else those among them that are the key of a row. */
function compoundKeys(dataset: StoredDataset, from: Table, to: Table): Candidate[] {
  const twin = (key: Column): Column | undefined =>
    from.columns.find(({ name, type }) => spacedName(name) === spacedName(key.name) && type === key.type);
  const common = to.columns.filter((key) => mayLink(key) && twin(key));
  const { key = [] } = rowFacts(dataset, to.name);
  const ofRow = common.filter(({ name }) => key.includes(name));
  return [common, ofRow.length === key.length ? ofRow : []]
    .filter((columns) => from !== to && columns.length > 1 && columns.length <= MOST_KEY_COLUMNS)
    .map((columns) => ({
      from: { table: from, columns: columns.map((one) => twin(one) as Column) },
      to: { table: to, columns },
      named: true,
    }));
}

/** The likeliest first: by name before by values, of one column before of several, from large tables before small. */
function candidates(dataset: StoredDataset): Candidate[] {
  // A saved table has the keys of the tables that it reads. In a warehouse it is not computed for a guess.
  const sources = dataset.tables.filter(({ saved }) => !saved);
  const targets = dataset.source.kind === "duckdb" ? dataset.tables : sources;
  return sources
    .flatMap((from) => targets.flatMap((to) => [...singleKeys(from, to), ...compoundKeys(dataset, from, to)]))
    .sort(
      (a, b) =>
        Number(b.named) - Number(a.named) ||
        Number(a.to.table.saved ?? false) - Number(b.to.table.saved ?? false) ||
        Number(a.to.columns.length > 1) - Number(b.to.columns.length > 1) ||
        b.from.table.rowCount - a.from.table.rowCount,
    );
}

function toRelation({ from, to }: Candidate): Relation {
  const [first, ...also] = from.columns.map(({ name }, at) => ({ from: name, to: String(to.columns[at]?.name) }));
  return {
    from: { table: from.table.name, column: String(first?.from) },
    to: { table: to.table.name, column: String(first?.to) },
    ...(also.length > 0 && { also }),
  };
}

/** A column points to one table. Two tables have a second key only by name, as an origin and a destination do. */
function isRedundant(relation: Relation, named: boolean, known: Relation): boolean {
  const { from, to, also } = relation;
  if (known.from.table === to.table && known.to.table === from.table && from.table !== to.table) return true;
  if (known.from.table !== from.table) return false;
  if (known.to.table !== to.table) return !also && !known.also && known.from.column === from.column;
  const taken = keyColumns(known).some(([pointer]) => pointer.column === from.column);
  return taken || also !== undefined || known.to.column !== to.column || (!named && from.table === to.table);
}

function keyRows({ source }: StoredDataset): number {
  return MOST_KEY_ROWS[source.kind === "duckdb" ? "file" : "warehouse"];
}

/** The keys that the data bears out, besides those that are confirmed. */
export async function proposeKeys(dataset: StoredDataset, signal?: AbortSignal): Promise<ProposedKey[]> {
  const context = contextFor(dataset, { user: { id: dataset.ownerId }, signal });
  const proposed: ProposedKey[] = [];
  for (const candidate of candidates(dataset)) {
    const { from, to, named } = candidate;
    const relation = toRelation(candidate);
    if ([...dataset.meanings.relations, ...proposed].some((known) => isRedundant(relation, named, known))) continue;
    // This is asked once for a key, however many columns may point to it.
    if ((await repeatsIn(context, to, keyRows(dataset))) > 0) continue;
    const overlap = await overlapOf(context, from, to, keyRows(dataset));
    if (overlap >= LEAST_OVERLAP[named ? "named" : "unnamed"]) proposed.push({ ...relation, overlap });
  }
  return proposed;
}

/** Each two tables of figures that no key of one column links, with the columns whose values they have in common. */
export async function proposeSideBySide(
  dataset: StoredDataset,
  keys: Relation[],
  signal?: AbortSignal,
): Promise<SideBySide[]> {
  const context = contextFor(dataset, { user: { id: dataset.ownerId }, signal });
  const all = [...dataset.meanings.relations, ...keys];
  const single = all.filter(({ also }) => !also);
  const linked = [
    ...single.map(({ from, to }) => [from.table, to.table]),
    ...dataset.meanings.sideBySide.map(({ left, right }) => [left, right]),
  ];
  const facts = dataset.tables.filter(
    ({ name, saved, columns }) =>
      !saved &&
      !single.some(({ from, to }) => to.table === name && from.table !== name) &&
      columns.some((one) => isNumeric(one) && !namesIdentifier(one.name)),
  );
  const proposed: SideBySide[] = [];
  for (const [at, left] of facts.entries()) {
    for (const right of facts.slice(at + 1)) {
      if (linked.some((pair) => pair.includes(left.name) && pair.includes(right.name))) continue;
      const on = [];
      for (const pair of guessShared(left, right)) {
        const side = (table: Table, name: string): Side => ({
          table,
          columns: table.columns.filter((one) => one.name === name),
        });
        const sides = [side(left, pair.left), side(right, pair.right)];
        const [few, many] = sides.sort(
          (a, b) => Number(a.columns[0]?.profile.distinct) - Number(b.columns[0]?.profile.distinct),
        ) as [Side, Side];
        const dated = few.columns.every(isTemporal);
        const meets = dated
          ? spansMeet(few, many)
          : (await overlapOf(context, few, many, keyRows(dataset))) >= LEAST_OVERLAP.named;
        if (meets) on.push(pair);
      }
      // Any two tables may have dates, so those alone count only where one table is kept by period.
      const telling = on.some(
        (pair) => pair.grain || !left.columns.some((one) => one.name === pair.left && isTemporal(one)),
      );
      const keyed = all.some(({ from, to }) =>
        [left, right].every(({ name }) => name === from.table || name === to.table),
      );
      if (keyed ? on.some(({ grain }) => grain) : telling)
        proposed.push({ left: left.name, right: right.name, on: on.slice(-MOST_KEY_COLUMNS) });
    }
  }
  return proposed;
}

function spansMeet(...sides: [Side, Side]): boolean {
  const [a, b] = sides.map(({ columns }) => columns[0]?.profile);
  const month = (cell: unknown): string => String(cell).slice(0, 7);
  return Boolean(a?.sampled) || (month(a?.min) <= month(b?.max) && month(b?.min) <= month(a?.max));
}
