import type { StoredDataset, Table } from "@/lib/datasets/dataset";
import { type Built, partsOf, readFiles, storeTable, withRows } from "../build-table";
import { planOf } from "../file-options";
import type { Piece } from "../load/load-sheet";
import { type Incoming, publishVersion } from "../publish";
import { readPart, type Site } from "../read-part";
import type { Overlap, ReadOptions, Renames, TablePlan } from "../recipe";
import { disputedColumns } from "../reshape/column-verdict";
import { rename } from "../reshape/combine";
import { followsOthers, type Imposed, type ReadPiece, readAlike } from "../reshape/read-alike";
import { receive, staged, type Upload } from "../staging";
import { recipeOf, storedPiece, tableAsRead } from "../stored-tables";
import { appendAll, appended, changeNotes, columnChanges, type FileRows } from "./append";
import { type NewFile, readNewFile } from "./read-new-file";

/** `options` come with the file, and add to the table's corrections. */
export type NextFile = { dataset: StoredDataset; table: Table; incoming: Incoming; options?: ReadOptions };
export type Choices = { mode: "replace" | "append"; renames?: Renames; overlap?: Overlap };
/** The rows so far and the new file's, typed alike, and the plan for both. */
type Together = { earlier: Piece; later: FileRows; plan: TablePlan };

/** The new file under the table's names. It is read again only if that gives a column a type that the user chose. */
export async function renamed(site: Site, { plan, rows, plain }: NewFile, renames = plain): Promise<FileRows> {
  const part = { ...rows.part, renames };
  const retyped = renames.some(({ to }) => plan.options.types?.some(({ column }) => column === to));
  return { ...(retyped ? withRows(await readPart(site, { plan, part })) : rename(rows, renames)), part };
}

/** Whether the table as it stands can take the file: that is, if the file changes nothing about how the others are read. */
function fitsAsItIs({ parts, options, habits = {} }: TablePlan, stored: Piece, later: FileRows): boolean {
  const files = [...parts.map(({ found }) => found), later.found];
  return (
    files.every((found, at) => found && followsOthers(at, files, habits)) &&
    files.every((found) => found?.unit?.factor === later.found.unit?.factor) &&
    disputedColumns([stored, later], options.types ?? []).length === 0
  );
}

/** For earlier rows that can't be read again, so that only the new file can give way. */
async function besideStored(
  site: Site,
  stored: Piece,
  { plan }: NewFile,
  { part }: FileRows,
): Promise<Omit<Together, "plan">> {
  const readers = [
    async () => ({ ...stored, found: { habits: {}, aside: [] } }),
    (imposed: Imposed) => readPart(site, { plan, part, imposed }),
  ];
  const [earlier, later] = await readAlike<ReadPiece>(site, readers, { habits: {}, types: [] });
  return { earlier: withRows(earlier), later: { ...withRows(later), part } };
}

export async function together(site: Site, next: NextFile, file: NewFile, later: FileRows): Promise<Together> {
  const stored = await storedPiece(site, next.dataset, next.table);
  const recipe = recipeOf(next.dataset, next.table.name);
  const before = { ...planOf(recipe), options: file.plan.options, replaced: undefined };
  const plan = { ...before, parts: [...before.parts, ...partsOf([later])] };
  if (fitsAsItIs(before, stored, later)) return { earlier: stored, later, plan };
  const files = withRows(await readFiles(site, plan));
  const earlier = await appendAll(site, files.slice(0, -1));
  // 0.1.0 could forget an earlier file's header row, and an append must not bring that to light.
  const { added, removed } = columnChanges(stored.columns, earlier.columns);
  if (added.length + removed.length > 0 && before.parts.some(({ found }) => !found))
    return { ...(await besideStored(site, stored, file, later)), plan };
  return { earlier, later: withRows(files.at(-1)), plan: { ...plan, parts: partsOf(files) } };
}

async function nextTable(site: Site, next: NextFile, file: NewFile, choices: Choices): Promise<Built> {
  const rows = await renamed(site, file, choices.renames);
  if (choices.mode === "replace") {
    const notes = [...rows.notes, ...changeNotes(next.table.columns, rows.columns)];
    return storeTable(site, { ...file.plan, parts: partsOf([rows]) }, { ...rows, notes });
  }
  const part = { ...rows.part, overlap: choices.overlap };
  const { earlier, later, plan } = await together(site, next, file, { ...rows, part });
  return storeTable(site, plan, appended(earlier, later));
}

/** Replaces a table's rows with a file's, or appends them. If anything fails, the old data stays whole. */
export function applyFile(
  next: NextFile,
  read: (site: Site) => Promise<NewFile>,
  choices: Choices,
  signal?: AbortSignal,
): Promise<StoredDataset> {
  return publishVersion(next.dataset, {
    incoming: next.incoming,
    signal,
    replaced: [next.table.name],
    undoable: choices.mode,
    build: async (site) => [await nextTable(site, next, await read(site), choices)],
  });
}

export function replaceTable(
  dataset: StoredDataset,
  name: string,
  upload: Upload & { options?: ReadOptions },
): Promise<StoredDataset> {
  const table = tableAsRead(dataset, name);
  return staged(async (folder) => {
    const incoming = { original: await receive(upload, folder), folder };
    const next = { dataset, table, incoming, options: upload.options };
    return applyFile(next, (site) => readNewFile(site, next), { mode: "replace" }, upload.signal);
  });
}
