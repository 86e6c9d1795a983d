import { unique } from "@/lib/base/lists";
import { unitIn } from "@/lib/language/units";
import { msg } from "@/lib/present/messages";
import { optionsOf } from "./file-options";
import { openFile } from "./formats/open-file";
import type { Sheet } from "./formats/sheet";
import { loadSheet, type SheetPiece } from "./load/load-sheet";
import type { Habits, Original, Part, ReadOptions, TablePlan } from "./recipe";
import { rename } from "./reshape/combine";
import { periodOffer, statedYear } from "./reshape/period-columns";
import { type Imposed, type ReadPiece, readAlike } from "./reshape/read-alike";
import { stack } from "./reshape/stack";
import { inOneUnit } from "./reshape/units";
import { unpivot } from "./reshape/unpivot";
import { tempTable, type Workshop } from "./workshop";

/** A workshop that knows where the dataset's originals lie. */
export type Site = Workshop & { pathOf(original: Original): string };
/** `sheets` are the file's, if it is open. Its rows are loaded straight `into` a table if that is given. */
type PartJob = { plan: TablePlan; part: Part; imposed?: Imposed; sheets?: Sheet[]; into?: string };

/** Types for the table's columns, under the names that this file gives them. */
function typesFor({ renames = [] }: Part, types: Imposed["types"]): Imposed["types"] {
  return types.map(({ column, type }) => ({ column: renames.find(({ to }) => to === column)?.from ?? column, type }));
}

/** What a sheet can tell others about its spelling. The user's word is as good as a proof. */
function withEvidence(piece: SheetPiece, { dateOrder, decimal }: ReadOptions): SheetPiece {
  const proved: Habits = { ...piece.found.proved, ...(dateOrder && { dateOrder }), ...(decimal && { decimal }) };
  const looksAmerican = piece.notes.some(({ params }) => Object(params).assumption === "month-first");
  return { ...piece, found: { ...piece.found, proved, looksAmerican } };
}

/** The sheets unpivoted, or else as they are, with the offer to. */
async function reshaped(site: Site, pieces: SheetPiece[], part: Part, options: ReadOptions): Promise<SheetPiece[]> {
  const { name } = part.original;
  const done: SheetPiece[] = [];
  const unitsDiffer = unique(pieces.map(({ title }) => unitIn(title)?.factor)).length > 1;
  const yearsDiffer = unique(pieces.map((piece) => statedYear(piece, name))).length > 1;
  for (const piece of pieces) {
    const unit = unitIn(piece.title);
    if (options.unpivot) {
      // One answer can't be right for sheets that state different units or years, so it is for those that state none.
      const answers = unitsDiffer && unit ? { ...options.unpivot, unit: undefined } : options.unpivot;
      done.push(
        await unpivot(site, piece, { ...answers, fileName: name, correctedYear: yearsDiffer ? undefined : part.year }),
      );
    } else {
      const notes = unit && unit.factor !== 1 ? [msg("title-unit", { unit: unit.written })] : [];
      const found = { ...piece.found, unit, periods: periodOffer(piece, name) };
      done.push({ ...piece, found, notes: [...piece.notes, ...notes] });
    }
  }
  return done;
}

/** One file's rows for a table, or nothing if it has none. */
export async function readPart(site: Site, job: PartJob): Promise<ReadPiece | undefined> {
  const { plan, part, imposed = { habits: plan.habits ?? {}, types: [] }, into } = job;
  const own = optionsOf(plan, part);
  const types = typesFor(part, [...(own.types ?? []), ...imposed.types]);
  const sheets = job.sheets ?? (await openFile(site, site.pathOf(part.original), { ...own, types }, part.sheets));
  const readers = sheets.map((sheet) => async ({ habits, types: agreed }: Imposed) => {
    const options = { ...own, types: [...types, ...agreed] };
    const piece = await loadSheet({ shop: site, sheet, table: into ?? tempTable(), options, habits });
    return piece && withEvidence(piece, options);
  });
  const loaded = (await readAlike(site, readers, { habits: imposed.habits, types })).filter((piece) => !!piece);
  const pieces = await reshaped(site, loaded, part, own);
  const [first] = pieces;
  if (!first) return undefined;
  const whole = plan.stacked ? await stack(site, inOneUnit(pieces), own.sheetColumn) : first;
  return rename(whole, part.renames ?? []);
}
