import type { Dialect } from "@/lib/engines/dialect";
import type { Cell } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import { type Message, msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/tools/tool";
import type { Output } from "../grouping/groups";

export type Term = { sql: string; desc?: boolean };

/** A SELECT before its limit is applied. */
export type Selection = {
  /** A WITH clause. */
  prefix?: string;
  outputs: Output[];
  /** From FROM to GROUP BY. */
  source: string;
  /** Rows that are equal in all of these tie, and a limit keeps them together. */
  rankBy: Term[];
  /** Makes the order the same on every run. */
  thenBy: Term[];
  limit?: number;
  /** Keeps only the place that `limit` names. */
  nth?: boolean;
  /** The limit holds within each value of this. */
  per?: Term;
  /** A source without rows that can't reach the limit, so that fewer need a rank. */
  contenders?: string;
  /** Counts the rows, where that is cheaper than making them all. */
  count?: () => Promise<number>;
};

/** The first rows of a selection. `extras` are those rows' cells that were fetched for our own use. */
export type Page = {
  rows: Cell[][];
  extras: Cell[][];
  rowCount: number;
  notes: Message[];
  /** The SQL that gives all its rows, for the selection or one like it without the extras. */
  sqlOf(selection: Selection): string;
};

const SPARE_FOR_TIES = 50;

export function termOf({ sql, column }: Output, dialect: Dialect, desc = false): Term {
  return { sql: column.type === "text" ? dialect.sortable(sql) : sql, desc };
}

/** A column of a step, as the next step reads it. */
export function asRead(column: Output["column"]): Output {
  return { column, sql: quoteName(column.name) };
}

export function orderSql(terms: Term[]): string {
  // Ascending, every engine puts blanks last.
  return terms.map(({ sql, desc }) => (desc ? `${sql} desc nulls last` : sql)).join(", ");
}

export function selectList(outputs: Output[], extras: string[] = []): string {
  const items = outputs.map(({ sql, column }) => {
    const name = quoteName(column.name);
    return sql === name ? name : `${sql} as ${name}`;
  });
  const line = [...items, ...extras].join(", ");
  return line.length < 100 ? `select ${line}` : `select\n  ${[...items, ...extras].join(",\n  ")}`;
}

export function groupedSource(source: string, keys: Output[]): string {
  return keys.length > 0
    ? `${source}\ngroup by ${keys.flatMap(({ parts }, at) => parts ?? String(at + 1)).join(", ")}`
    : source;
}

/** A name for a column of our own, which no column of the selection has. */
export function helperName(outputs: Output[], role: string): string {
  const taken = (name: string): boolean => outputs.some(({ column }) => column.name.toLowerCase() === name);
  let name = `_${role}`;
  while (taken(name)) name = `_${name}`;
  return quoteName(name);
}

function lines(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

function plainSql({ prefix, outputs, source, rankBy, thenBy }: Selection, extras: string[], limit?: number): string {
  const order = [...rankBy, ...thenBy].map((term) => {
    const output = outputs.find(({ sql }) => sql === term.sql);
    return output ? { ...term, sql: quoteName(output.column.name) } : term;
  });
  const own = extras.map((sql, at) => `${sql} as ${helperName(outputs, `extra${at}`)}`);
  return lines(
    prefix,
    selectList(outputs, own),
    source,
    order.length > 0 && `order by ${orderSql(order)}`,
    limit !== undefined && `limit ${limit}`,
  );
}

/** The same rows, cut by rank rather than by position. */
function ranked(selection: Selection, extras: string[]): { selection: Selection; extras: string[] } {
  const { prefix, outputs, source, rankBy, thenBy, limit, per, nth } = selection;
  const helpers: string[] = [];
  const carry = (sql: string): string => {
    const output = outputs.find((one) => one.sql === sql);
    if (output) return quoteName(output.column.name);
    const name = helperName(outputs, `carried${helpers.length}`);
    helpers.push(`${sql} as ${name}`);
    return name;
  };
  const order = [...(per ? [per] : []), ...rankBy, ...thenBy].map((term) => ({ ...term, sql: carry(term.sql) }));
  const carried = extras.map(carry);
  const window = `${per ? `partition by ${per.sql} ` : ""}order by ${orderSql(rankBy.length > 0 ? rankBy : thenBy)}`;
  const rank = helperName(outputs, "rank");
  const inner = lines(
    selectList(outputs, [...helpers, `${nth ? "dense_rank" : "rank"}() over (${window}) as ${rank}`]),
    selection.contenders ?? source,
  );
  return {
    extras: carried,
    selection: {
      prefix,
      outputs: outputs.map(({ column }) => asRead(column)),
      source: `from (\n${inner}\n) as ranked\nwhere ${rank} ${nth ? "=" : "<="} ${limit}`,
      rankBy: [],
      thenBy: order,
    },
  };
}

function split(fetched: Cell[][], width: number): Pick<Page, "rows" | "extras"> {
  return { rows: fetched.map((row) => row.slice(0, width)), extras: fetched.map((row) => row.slice(width)) };
}

function tieNotes(limit: number | undefined, rows: number): Message[] {
  return limit !== undefined && rows > limit ? [msg("ties-kept", { limit, rows })] : [];
}

/** A short ranking needs no rank of every row: a few rows past the limit show where its ties end. */
async function topRows(
  selection: Selection,
  limit: number,
  extras: string[],
  context: RunContext,
): Promise<Page | undefined> {
  const { outputs, rankBy } = selection;
  const sql = plainSql(selection, [...extras, ...rankBy.map((term) => term.sql)], limit + SPARE_FOR_TIES);
  const { rows } = await context.engine.run(sql, context.signal);
  const keyOf = (at: number): string => JSON.stringify(rows[at]?.slice(-rankBy.length));
  let kept = Math.min(limit, rows.length);
  while (kept < rows.length && keyOf(kept) === keyOf(limit - 1)) kept++;
  if (kept === limit + SPARE_FOR_TIES) return undefined;
  const sqlOf = (shown: Selection): string => plainSql(shown, [], Math.max(limit, kept));
  return { ...split(rows.slice(0, kept), outputs.length), rowCount: kept, sqlOf, notes: tieNotes(limit, kept) };
}

async function firstRows(selection: Selection, extras: string[], most: number, context: RunContext): Promise<Page> {
  const { outputs, limit, count } = selection;
  const bounded = limit !== undefined && limit <= most;
  const wanted = bounded || count ? extras : [...extras, "count(*) over ()"];
  const { rows } = await context.engine.run(plainSql(selection, wanted, bounded ? limit : most + 1), context.signal);
  let rowCount = rows.length;
  if (rowCount > most) rowCount = Math.min(limit ?? Infinity, count ? await count() : Number(rows[0]?.at(-1)));
  return {
    ...split(rows.slice(0, most), outputs.length),
    rowCount,
    sqlOf: (shown) => plainSql(shown, [], limit),
    notes: [],
  };
}

/** Runs a selection for its first `most` rows and its size, as a rule in one query. */
export async function fetchPage(
  selection: Selection,
  extras: string[],
  most: number,
  context: RunContext,
): Promise<Page> {
  const { limit, rankBy } = selection;
  const byPlace = selection.per !== undefined || selection.nth;
  if (limit === undefined || (rankBy.length === 0 && !byPlace)) return firstRows(selection, extras, most, context);
  const top = !byPlace && limit + SPARE_FOR_TIES <= most ? await topRows(selection, limit, extras, context) : undefined;
  if (top) return top;
  const byRank = ranked(selection, extras);
  const page = await firstRows(byRank.selection, byRank.extras, most, context);
  return {
    ...page,
    sqlOf: (shown) => page.sqlOf(ranked(shown, []).selection),
    notes: tieNotes(byPlace ? undefined : limit, page.rowCount),
  };
}
