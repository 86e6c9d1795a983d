import { best, count, groupBy } from "@/lib/base/lists";
import type { StoredDataset, Table } from "@/lib/datasets/dataset";
import { type Message, msg } from "@/lib/present/messages";
import { appended, type Built, buildTable, readPart, type Site, storeTable, withRows } from "../build-table";
import { openFile } from "../formats/open-file";
import type { Sheet } from "../formats/sheet";
import { layoutOf } from "../layout/layout";
import { type Incoming, publishVersion } from "../publish";
import type { Overlap, Part, ReadOptions, Renames, TablePlan } from "../recipe";
import { layoutKey } from "../reshape/stack";
import { receive, staged, type Upload } from "../staging";
import { recipeOf, requireTable, storedPiece } from "../stored-tables";
import { plainRenames } from "./match-columns";

/** `options` come with the file, and add to the table's corrections. */
export type NextFile = { dataset: StoredDataset; table: Table; incoming: Incoming; options?: ReadOptions };
export type Choices = { mode: "replace" | "append"; renames?: Renames; overlap?: Overlap };

/** A row that the user chose in an earlier file may be data in this one, if it holds none of the table's names. */
function keepsHeaderRow(sheets: Sheet[], options: ReadOptions, known: string[]): boolean {
  const holdsKnown = (sheet: Sheet): boolean => layoutOf(sheet, options).names.some((name) => known.includes(name));
  return !options.headerRow || sheets.some(holdsKnown);
}

/** How to read a new file for a table: with the table's recipe, from the sheets that are most like it. */
export async function planFor(
  site: Site,
  { dataset, table, incoming, options: given }: NextFile,
): Promise<{ plan: TablePlan; part: Part; sheets: Sheet[] }> {
  const recipe = recipeOf(dataset, table.name);
  const corrections = { ...recipe?.options, ...given };
  const old = table.columns.map(({ name }) => name);
  const all = await openFile(site, site.pathOf(incoming.original), corrections);
  const options = keepsHeaderRow(all, corrections, old) ? corrections : { ...corrections, headerRow: undefined };
  const named = all.map((sheet) => ({ sheet, names: layoutOf(sheet, options).names }));
  const last = recipe?.parts.at(-1);
  const groups = recipe?.stacked ? groupBy(named, ({ names }) => layoutKey(names)) : named.map((each) => [each]);
  const likeness = (group: typeof named): number =>
    count(old, (name) => group[0]?.names.includes(name)) * group.length +
    count(group, ({ sheet }) => last?.sheets.includes(sheet.name)) / 2;
  const chosen = best(groups, likeness) ?? [];
  const sheets = chosen.map(({ sheet }) => sheet);
  const renames = plainRenames(chosen[0]?.names ?? [], old, recipe?.parts.flatMap((part) => part.renames ?? []) ?? []);
  const part = { original: incoming.original, sheets: sheets.map(({ name }) => name), renames };
  return {
    plan: { name: table.name, parts: [part], options, stacked: recipe?.stacked, habits: recipe?.found.habits },
    part,
    sheets,
  };
}

export function columnChanges(
  old: { name: string }[],
  next: { name: string }[],
): { added: string[]; removed: string[] } {
  const only = (these: typeof old, those: typeof old): string[] => {
    const others = new Set(those.map(({ name }) => name));
    return these.map(({ name }) => name).filter((name) => !others.has(name));
  };
  return { added: only(next, old), removed: only(old, next) };
}

function changeNotes(old: Table, columns: { name: string }[]): Message[] {
  const changes = columnChanges(old.columns, columns);
  return changes.added.length + changes.removed.length > 0 ? [msg("columns-changed", changes)] : [];
}

async function nextTable(site: Site, next: NextFile, { mode, renames, overlap }: Choices): Promise<Built> {
  const { dataset, table } = next;
  const { plan, sheets, ...planned } = await planFor(site, next);
  const part = { ...planned.part, renames: renames ?? planned.part.renames };
  if (mode === "replace") {
    const built = withRows(await buildTable(site, { ...plan, parts: [part] }, sheets));
    built.recipe.notes.push(...changeNotes(table, built.table.columns));
    return built;
  }
  // The earlier rows come from the published table, so an append does not read every earlier file again.
  const earlier = await storedPiece(site, dataset, table);
  const later = withRows(await readPart(site, { plan, part, earlier, sheets }));
  later.notes.push(...changeNotes(table, later.columns));
  const parts = [...(recipeOf(dataset, table.name)?.parts ?? []), { ...part, overlap }];
  const built = await storeTable(
    site,
    { ...plan, parts },
    { ...appended(earlier, later, { ...part, overlap }), found: later.found },
  );
  // Without the earlier originals, reading again would lose their rows.
  return parts.length > 1 ? built : { table: built.table };
}

/** Replaces a table's rows with a file's, or appends them. If anything fails, the old data stays whole. */
export function applyFile(next: NextFile, choices: Choices, signal?: AbortSignal): Promise<StoredDataset> {
  const build = async (site: Site): Promise<Built[]> => [await nextTable(site, next, choices)];
  return publishVersion(next.dataset, { incoming: next.incoming, signal, replaced: [next.table.name], build });
}

export function replaceTable(
  dataset: StoredDataset,
  name: string,
  upload: Upload & { options?: ReadOptions },
): Promise<StoredDataset> {
  const table = requireTable(dataset, name);
  return staged(async (folder) => {
    const incoming = { original: await receive(upload, folder), folder };
    return applyFile({ dataset, table, incoming, options: upload.options }, { mode: "replace" }, upload.signal);
  });
}
