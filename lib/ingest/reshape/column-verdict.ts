import { best, groupBy, sumOf, unique, uniqueByContent } from "@/lib/base/lists";
import type { NumberFormat } from "@/lib/datasets/dataset";
import type { ColumnType } from "@/lib/engines/engine";
import { type Message, msg } from "@/lib/present/messages";
import { quoteName, quoteText } from "@/lib/sql/quote";
import type { Piece, PieceColumn } from "../load/load-sheet";
import { candidates, fallbackReading } from "../types/infer";
import type { Candidate, Context } from "../types/reading";
import { isMissing, tidy, tidying } from "../types/spelling";
import type { Workshop } from "../workshop";
import { columnIn, commonType, familyOf } from "./combine";
import type { Imposed, ReadPiece } from "./read-alike";

/** What a column is, over all the files that disagree about it. */
export type Verdict = { column: string; type: ColumnType; format?: NumberFormat; note?: Message };
/** How one file's cells fare as a type. `strays` are some of the `unread`. */
type Vote = Pick<Candidate, "type" | "format" | "conflict"> & { read: number; unread: number; strays: string[] };
type Own = { piece: ReadPiece; column: PieceColumn };

const SAMPLED = 500;

/** The columns to which the pieces give different types or units, and which nobody has `settled`. */
export function disputedColumns(pieces: Piece[], settled: Imposed["types"]): string[] {
  const filled = pieces.flatMap(({ columns }) => columns.filter(({ empty }) => !empty));
  return groupBy(filled, ({ name }) => name.toLowerCase())
    .filter((alike) => uniqueByContent(alike.map(({ type, format }) => [familyOf(type), format])).length > 1)
    .flatMap(([first]) => first?.name ?? [])
    .filter((name) => !settled.some(({ column }) => column === name));
}

/** A piece's column of this name, if it has values of another kind. */
export function dissents({ columns }: Piece, name: string, type: ColumnType): PieceColumn | undefined {
  const own = columnIn(columns, name);
  return own && !own.empty && familyOf(own.type) !== familyOf(type) ? own : undefined;
}

function owners(pieces: ReadPiece[], name: string): Own[] {
  return pieces.flatMap((piece) => {
    const column = columnIn(piece.columns, name);
    return column && !column.empty ? { piece, column } : [];
  });
}

function cellsSql({ piece, column }: Own): string {
  return `(select ${quoteName(column.name)}::varchar as v from ${piece.table} where ${quoteName(column.name)} is not null)`;
}

/** The first cells, and two of each shape, so that one code among a million numbers is seen. */
async function sampleOf(shop: Workshop, own: Own): Promise<string[]> {
  const { rows } = await shop.run(`(from ${cellsSql(own)} limit ${SAMPLED}) union select unnest(ends) from (
    select [min(v), max(v)] as ends from ${cellsSql(own)}
    group by regexp_replace(v, '[0-9]+', '9', 'g'), length(v), prefix(v, '0') order by count(*) desc, ends limit ${SAMPLED})`);
  return rows.map(([cell]) => String(cell)).sort();
}

function contextOf({ piece: { found }, column }: Own): Context {
  return { name: column.name, chosen: {}, habits: { ...found.habits, ...found.proved }, separator: found.separator };
}

const valuesIn = (cells: string[]): string[] => unique(cells.map(tidy).filter((text) => text && !isMissing(text)));

function candidateFor(type: ColumnType, cells: string[], context: Context): Candidate | undefined {
  const values = valuesIn(cells);
  const fitting = candidates(values, context).filter(
    (each) => familyOf(each.type) === familyOf(type) && values.some(each.accepts),
  );
  return best(fitting, (each) => values.filter(each.accepts).length);
}

async function voteOf(shop: Workshop, own: Own, type: ColumnType): Promise<Vote> {
  const filled = Number((await shop.row(`select count(*) from ${cellsSql(own)}`))[0]);
  if (familyOf(own.column.type) === familyOf(type))
    return { ...own.column, read: filled, unread: own.column.unread ?? 0, strays: [] };
  const cells = await sampleOf(shop, own);
  const candidate = candidateFor(type, cells, contextOf(own));
  const value = candidate?.sql(tidying(cells)?.("v") ?? "v", (sql) => `(${sql})`) ?? "null";
  const { rows } = await shop.run(`select v, count(*) as n, sum(count(*)) over () from ${cellsSql(own)}
    where (${value}) is null group by v order by n desc, v limit ${SAMPLED}`);
  const failed = Number(rows[0]?.[2] ?? 0);
  const marks = rows.filter(([cell]) => isMissing(tidy(String(cell))));
  return {
    ...(candidate ?? { type }),
    read: filled - failed,
    unread: failed - sumOf(marks, ([, times]) => Number(times)),
    strays: valuesIn(rows.map(([cell]) => String(cell))),
  };
}

/** The unit of figures that are written in several ways, judged from their cells as one file's would be. */
async function unitOf(shop: Workshop, written: Own[]): Promise<Pick<Candidate, "format" | "conflict">> {
  const cells: string[] = [];
  for (const own of written) {
    const sample = await sampleOf(shop, own);
    const comma = candidateFor("number", sample, contextOf(own))?.settles?.decimal === ",";
    cells.push(...sample.map((cell) => (comma ? cell.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")) : cell)));
  }
  const name = written[0]?.column.name ?? "";
  return candidateFor("number", cells, { name, chosen: { decimal: "." }, habits: {} }) ?? {};
}

/** Holds a column's cells in all the pieces to the rules for one file. `asWritten` gives the pieces with it as text. */
export async function verdictOn(
  shop: Workshop,
  column: string,
  pieces: ReadPiece[],
  asWritten: () => Promise<ReadPiece[]>,
): Promise<Verdict> {
  const all = owners(pieces, column);
  const ballots: Vote[][] = [];
  for (const type of unique(all.map((own) => familyOf(own.column.type))).filter((each) => each !== "text")) {
    const votes: Vote[] = [];
    for (const own of all) votes.push(await voteOf(shop, own, type));
    ballots.push(votes);
  }
  const votes = best(ballots, (each) => sumOf(each, ({ read }) => read)) ?? [];
  const voters = votes.filter(({ read }) => read > 0);
  const type = commonType(voters);
  const asText = (assumption: Candidate["conflict"]): Verdict => ({
    column,
    type: "text",
    note: assumption && assumption !== "codes" ? msg("columns-assumed", { assumption, columns: [column] }) : undefined,
  });

  const conflict = votes.find((vote) => vote.conflict)?.conflict;
  if (conflict) return asText(conflict);
  const unread = sumOf(votes, (vote) => vote.unread);
  const share = unread / (unread + sumOf(votes, ({ read }) => read));
  const strays = votes.flatMap((vote) => vote.strays);
  const fallback = fallbackReading(strays, share, { name: column, chosen: {}, habits: {} }, type);
  if (fallback) return asText(fallback.assumptions?.[0]);

  const formats = uniqueByContent(voters.flatMap(({ format }) => format ?? []));
  if (formats.filter(({ style }) => style === "currency").length > 1) return asText("mixed-currencies");
  if (uniqueByContent(voters.map(({ format }) => [format])).length < 2) return { column, type, format: formats[0] };
  const unit = await unitOf(shop, owners(await asWritten(), column));
  // A workbook keeps its currency beside the cells.
  const format = unit.format ?? formats.find(({ style }) => style === "currency");
  return unit.conflict ? asText(unit.conflict) : { column, type, format };
}

/** A piece under the verdicts. Amounts that reading again could not make text, such as unpivoted ones, become it here. */
export function conform<P extends Piece>(piece: P, verdicts: Verdict[]): P {
  const conformed = piece.columns.map((own) => {
    const verdict = verdicts.find(({ column }) => columnIn([own], column));
    const cell = quoteName(own.name);
    if (verdict?.type !== "text") return { cell, column: verdict ? { ...own, format: verdict.format } : own };
    const symbol = own.format?.style === "currency" ? own.format.symbol : "";
    return {
      cell: own.type === "text" ? cell : `${quoteText(symbol)} || ${cell}::varchar as ${cell}`,
      column: { ...own, type: verdict.type, format: undefined },
    };
  });
  const table = `(select ${conformed.map(({ cell }) => cell)} from ${piece.table})`;
  return { ...piece, table, columns: conformed.map(({ column }) => column) };
}
