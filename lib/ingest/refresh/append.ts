import { STORED_AS } from "@/lib/engines/duckdb/types";
import { type Message, msg } from "@/lib/present/messages";
import { quoteName } from "@/lib/sql/quote";
import type { Piece } from "../load/load-sheet";
import { placed } from "../notes";
import type { Part } from "../recipe";
import { selectAs, union } from "../reshape/combine";
import type { ReadPiece } from "../reshape/read-alike";
import { tempTable, type Workshop } from "../workshop";
import { overlapSql, withoutOverlap } from "./overlap";

export type FileRows = ReadPiece & { part: Part };
type Named = { name: string }[];

export function columnChanges(old: Named, next: Named): { added: string[]; removed: string[] } {
  const only = (these: Named, those: Named): string[] => {
    const others = new Set(those.map(({ name }) => name));
    return these.map(({ name }) => name).filter((name) => !others.has(name));
  };
  return { added: only(next, old), removed: only(old, next) };
}

export function changeNotes(old: Named, next: Named): Message[] {
  const changes = columnChanges(old, next);
  return changes.added.length + changes.removed.length > 0 ? [msg("columns-changed", changes)] : [];
}

/** The earlier rows that a file leaves, and then its own. `table` is a subquery. */
export function appended(earlier: Piece, later: FileRows): ReadPiece {
  const { original, overlap } = later.part;
  const notes = [
    msg("appended", { file: original.name, replacing: overlap !== undefined }),
    ...[...later.notes, ...changeNotes(earlier.columns, later.columns)].map((note) => placed(note, original.name)),
  ];
  const kept = overlap ? withoutOverlap(earlier, later, overlap) : earlier;
  return { ...union([kept, { ...later, notes }]), found: later.found };
}

/** The rows of each file in turn, written file by file, since one query for a hundred would nest too deeply. */
export async function appendAll(shop: Workshop, [first, ...others]: FileRows[]): Promise<ReadPiece> {
  if (!first) throw new Error("A table has at least one file.");
  if (others.length === 0) return first;
  const table = tempTable();
  const { columns } = union([first, ...others]);
  const definitions = columns.map(({ name, type }) => `${quoteName(name)} ${STORED_AS[type]}`);
  await shop.run(`create temp table ${table} (${definitions}); insert into ${table} ${selectAs(columns, first)}`);
  let whole: ReadPiece = first;
  for (const later of others) {
    const { overlap } = later.part;
    if (overlap) await shop.run(`delete from ${table} where ${overlapSql({ ...whole, table }, later, overlap)}`);
    await shop.run(`insert into ${table} ${selectAs(columns, later)}`);
    whole = { ...appended(whole, later), table };
  }
  return whole;
}
