import { badInput } from "@/lib/base/errors";
import type { Table } from "@/lib/datasets/dataset";
import { profileTable } from "@/lib/datasets/profile";
import { quoteName } from "@/lib/engines/sql-text";
import { type Message, msg } from "@/lib/present/messages";
import { openFile } from "./formats/open-file";
import type { Sheet } from "./formats/sheet";
import { loadSheet, type Piece, type SheetPiece } from "./load/load-sheet";
import { merged, placed } from "./notes";
import type { Findings, Original, Part, ReadOptions, TablePlan, TableRecipe } from "./recipe";
import { withoutOverlap } from "./refresh/overlap";
import { rename, union } from "./reshape/combine";
import { periodOffer } from "./reshape/period-columns";
import { unitIn } from "./reshape/periods";
import { stack } from "./reshape/stack";
import { unpivot } from "./reshape/unpivot";
import { tempTable, type Workshop } from "./workshop";

/** A workshop that knows where the dataset's originals lie. */
export type Site = Workshop & { pathOf(original: Original): string };
export type Built = { table: Table; recipe?: TableRecipe };
type ReadPart = Piece & { found: Findings };

/** The plan's corrections, under the names that this file gives its columns. */
function optionsFor({ options }: TablePlan, { renames = [] }: Part, earlier?: Piece): ReadOptions {
  // Codes that are text so far stay text, even if this file's happen to look like numbers.
  const texts = (earlier?.columns ?? [])
    .filter(({ type, empty }) => type === "text" && !empty)
    .map(({ name }) => ({ column: name, type: "text" as const }));
  const types = [...(options.types ?? []), ...texts];
  return {
    ...options,
    types: types.map(({ column, type }) => ({ column: renames.find(({ to }) => to === column)?.from ?? column, type })),
  };
}

function unitNotes({ title }: SheetPiece): Message[] {
  const unit = unitIn(title);
  return unit && unit.factor !== 1 ? [msg("title-unit", { unit: unit.written })] : [];
}

type PartJob = { plan: TablePlan; part: Part; earlier?: Piece; sheets?: Sheet[]; into?: string };

/** One file's rows for a table, or nothing if it has none. They are loaded straight `into` a table if that is given. */
export async function readPart(
  site: Site,
  { plan, part, earlier, sheets, into }: PartJob,
): Promise<ReadPart | undefined> {
  const options = optionsFor(plan, part, earlier);
  const pieces: SheetPiece[] = [];
  for (const sheet of sheets ?? (await openFile(site, site.pathOf(part.original), options, part.sheets))) {
    const habits = pieces.at(-1)?.found.habits ?? plan.habits ?? {};
    const piece = await loadSheet({ shop: site, sheet, table: into ?? tempTable(), options, habits });
    if (!piece) continue;
    if (options.unpivot) pieces.push(await unpivot(site, piece, part.original.name, options.unpivot));
    else
      pieces.push({
        ...piece,
        notes: [...piece.notes, ...unitNotes(piece)],
        found: { ...piece.found, periods: periodOffer(piece, part.original.name) },
      });
  }
  const [first] = pieces;
  if (!first) return undefined;
  if (!plan.stacked) return rename(first, part.renames ?? []);
  const { column, ...stacked } = await stack(site, pieces);
  const found = {
    ...first.found,
    aside: pieces.flatMap((piece) => piece.found.aside),
    derived: [column, ...(first.found.derived ?? [])],
  };
  return rename({ ...stacked, found }, part.renames ?? []);
}

export function appended(earlier: Piece, later: Piece, { original, overlap }: Part): Piece {
  const notes = [
    msg("appended", { file: original.name, replacing: overlap !== undefined }),
    ...later.notes.map((note) => placed(note, original.name)),
  ];
  return union([overlap ? withoutOverlap(earlier, later, overlap) : earlier, { ...later, notes }]);
}

/** Stores a piece as the plan's table. */
export async function storeTable(site: Site, plan: TablePlan, { found, ...piece }: ReadPart): Promise<Required<Built>> {
  const target = quoteName(plan.name);
  if (piece.table !== target) await site.run(`create table ${target} as from ${piece.table}`);
  const columns = piece.columns.map(({ name, type, format }) => ({ name, type, ...(format && { format }) }));
  const table = await profileTable(site.run, plan.name, columns);
  for (const [at, { profile }] of table.columns.entries()) {
    // Some of those cells may have gone with the rows that a later file replaced.
    const unread = Math.min(piece.columns[at]?.unread ?? 0, profile.blanks);
    if (unread > 0) profile.unread = unread;
  }
  return {
    table,
    recipe: { ...plan, found, notes: merged(piece.notes) },
  };
}

/** Reads a table from its originals, or gives nothing if they hold no rows. `sheets` are those of its only file, if open. */
export async function buildTable(site: Site, plan: TablePlan, sheets?: Sheet[]): Promise<Required<Built> | undefined> {
  const [first, ...others] = plan.parts;
  const asItIs = others.length === 0 && !plan.stacked && !plan.options.unpivot && !first?.renames?.length;
  let whole: ReadPart | undefined;
  for (const part of plan.parts) {
    const habits = whole?.found.habits ?? plan.habits;
    const piece = await readPart(site, {
      plan: { ...plan, habits },
      part,
      earlier: whole,
      sheets,
      into: asItIs ? quoteName(plan.name) : undefined,
    });
    if (!piece) return undefined;
    whole = whole ? { ...appended(whole, piece, part), found: piece.found } : piece;
  }
  return whole && storeTable(site, plan, whole);
}

export function withRows<T>(read: T | undefined): T {
  if (!read) throw badInput(msg("no-rows"));
  return read;
}
