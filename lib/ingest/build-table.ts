import { badInput } from "@/lib/base/errors";
import type { Table } from "@/lib/datasets/dataset";
import { profileTable } from "@/lib/datasets/profile";
import { msg } from "@/lib/present/messages";
import { quoteName } from "@/lib/sql/quote";
import type { Sheet } from "./formats/sheet";
import { merged } from "./notes";
import { readPart, type Site } from "./read-part";
import type { TablePlan, TableRecipe } from "./recipe";
import { appendAll, type FileRows } from "./refresh/append";
import { type Imposed, type ReadPiece, readAlike } from "./reshape/read-alike";
import { inOneUnit } from "./reshape/units";

export type Built = { table: Table; recipe: TableRecipe };

/** Each file's rows, of the types and in the unit that they have together; or nothing, if one has no rows. */
export async function readFiles(site: Site, plan: TablePlan, sheets?: Sheet[]): Promise<FileRows[] | undefined> {
  const { parts, options, habits = {} } = plan;
  const asItIs = parts.length === 1 && !plan.stacked && !options.unpivot && !parts[0]?.renames?.length;
  const into = asItIs ? quoteName(plan.name) : undefined;
  const readers = parts.map((part) => (imposed: Imposed) => readPart(site, { plan, part, imposed, sheets, into }));
  const pieces = await readAlike(site, readers, { habits, types: options.types ?? [] });
  const files = parts.flatMap((part, at) => (pieces[at] ? { ...pieces[at], part } : []));
  return files.length === parts.length ? inOneUnit(files) : undefined;
}

/** The plan's parts, each with how it was read. */
export function partsOf(files: FileRows[]): TablePlan["parts"] {
  return files.map(({ part, found }) => ({ ...part, found }));
}

/** Stores the rows of all a plan's files as its table. Whatever is done to a table as a whole belongs here. */
export async function storeTable(site: Site, plan: TablePlan, { found, ...piece }: ReadPiece): Promise<Built> {
  const target = quoteName(plan.name);
  if (piece.table !== target) await site.run(`create table ${target} as from ${piece.table}`);
  const columns = piece.columns.map(({ name, type, format }) => ({ name, type, ...(format && { format }) }));
  const table = await profileTable(site.run, plan.name, columns);
  for (const [at, { profile }] of table.columns.entries()) {
    // Some of those cells may have gone with the rows that a later file replaced.
    const unread = Math.min(piece.columns[at]?.unread ?? 0, profile.blanks);
    if (unread > 0) profile.unread = unread;
  }
  return { table, recipe: { ...plan, found, notes: merged(piece.notes) } };
}

/** Reads a table from its originals, or gives nothing if they hold no rows. `sheets` are those of its only file, if open. */
export async function buildTable(site: Site, plan: TablePlan, sheets?: Sheet[]): Promise<Built | undefined> {
  const files = await readFiles(site, plan, sheets);
  return files && storeTable(site, { ...plan, parts: partsOf(files) }, await appendAll(site, files));
}

export function withRows<T>(read: T | undefined): T {
  if (!read) throw badInput(msg("no-rows"));
  return read;
}
