import { isAppError } from "@/lib/base/errors";
import { best, count, sum } from "@/lib/base/lists";
import { quoteName } from "@/lib/sql/quote";
import { withRows } from "../build-table";
import { fileOptions, planOf, withFileOptions } from "../file-options";
import { openFile } from "../formats/open-file";
import type { Sheet } from "../formats/sheet";
import { layoutOf } from "../layout/layout";
import { readPart, type Site } from "../read-part";
import type { FileOptions, ReadOptions, Renames, TablePlan, TableRecipe } from "../recipe";
import { byLayout } from "../reshape/stack";
import { MEASURE_NAMES } from "../reshape/unpivot";
import { recipeOf } from "../stored-tables";
import type { FileRows } from "./append";
import { plainRenames } from "./match-columns";
import type { NextFile } from "./next-file";

/** A new file's `rows` under its own names, the renames that need no asking, and the `plan` of a table of it alone. */
export type NewFile = { plan: TablePlan; rows: FileRows; plain: Renames };
/** One way to read the file: how many of the table's names it finds, and how many cells it reads as more than text. */
type Trial = { rows: FileRows; plain: Renames; known: number; typed: number };

/** Corrections that were made for one file and may not suit the next, in the order in which reading meets them. */
const INHERITED: (keyof FileOptions)[][] = [
  ["encoding"],
  ["separator"],
  ["headerRow", "headerRows"],
  ["dateOrder"],
  ["decimal"],
];

/** The sheet, or in a stacked table the sheets, that are most like the table. */
function likeliest(all: Sheet[], options: ReadOptions, old: string[], recipe: TableRecipe): Sheet[] {
  const named = all.map((sheet) => ({ sheet, names: layoutOf(sheet, options).names }));
  const groups = recipe.stacked ? byLayout(named, ({ names }) => names) : named.map((each) => [each]);
  const likeness = (group: typeof named): number =>
    count(old, (name) => group[0]?.names.includes(name)) * group.length +
    count(group, ({ sheet }) => recipe.parts.at(-1)?.sheets.includes(sheet.name)) / 2;
  return (best(groups, likeness) ?? []).map(({ sheet }) => sheet);
}

/** Whether the file's own evidence speaks against a correction: `free` is its reading without it. */
function overrules(free: Trial, kept: Trial, keys: (keyof FileOptions)[]): boolean {
  if (free.known !== kept.known) return free.known > kept.known;
  const { encoding = "", headerRow } = kept.rows.part.options ?? {};
  // Wrong letters read as well as right ones, but a text is hardly ever Unicode by chance.
  if (keys.includes("encoding")) return /^UTF/i.test(free.rows.found.encoding ?? "") || /^UTF-?8$/i.test(encoding);
  // A row that holds none of the table's names may be data.
  if (keys.includes("headerRow")) return kept.known === 0 && headerRow !== 0;
  return free.typed > kept.typed;
}

/** Reads a new file for a table, with those of the table's corrections that suit it. */
export async function readNewFile(
  site: Site,
  { dataset, table, incoming, options: given }: NextFile,
): Promise<NewFile> {
  const recipe = recipeOf(dataset, table.name);
  const { original } = incoming;
  const old = table.columns.map(({ name }) => name);
  const plan: TablePlan = {
    ...planOf(recipe),
    name: table.name,
    parts: [],
    options: { ...recipe.options, ...given },
    habits: recipe.found.habits,
    replaced: undefined,
  };

  const unnamed = Object.values(plan.options.unpivot ? MEASURE_NAMES : {}).flatMap(({ plain, money }) => [
    { from: plain, to: money },
    { from: money, to: plain },
  ]);
  const mapped = [...recipe.parts.flatMap(({ renames }) => renames ?? []), ...unnamed];

  async function attempt(own: FileOptions): Promise<Trial> {
    const options = withFileOptions(plan.options, own);
    const sheets = likeliest(
      await openFile(site, site.pathOf(original), options, undefined, recipe.parts.at(-1)?.sheets),
      options,
      old,
      recipe,
    );
    const part = { original, sheets: sheets.map(({ name }) => name), options: fileOptions(own) };
    const piece = withRows(await readPart(site, { plan, part, sheets }));
    const names = piece.columns.map(({ name }) => name);
    const plain = plainRenames(names, old, mapped);
    const counts = piece.columns.flatMap(({ name, type }) => (type === "text" ? [] : `count(${quoteName(name)})`));
    const typed = sum((await site.row(`select ${["0", ...counts]} from ${piece.table} limit 1`)).map(Number));
    return { rows: { ...piece, part }, plain, typed, known: plain.length + count(names, (name) => old.includes(name)) };
  }
  const tolerant = (own: FileOptions): Promise<Trial | undefined> =>
    attempt(own).catch((error) => (isAppError(error) && error.status === 400 ? undefined : Promise.reject(error)));

  let own = fileOptions(plan.options);
  const doubtful = INHERITED.filter((keys) => keys.some((key) => own[key] !== undefined && !given?.[key]));
  let kept = doubtful.length > 0 ? await tolerant(own) : undefined;
  for (const keys of doubtful) {
    const without = { ...own, ...Object.fromEntries(keys.map((key) => [key, undefined])) };
    const free = await tolerant(without);
    if (!kept || (free && overrules(free, kept, keys))) [own, kept] = [without, free];
  }
  kept ??= await attempt(own);
  // A unit that the user gave stood for what an earlier title said, or failed to.
  const { unit } = kept.rows.found.unpivoted ?? {};
  if (own.unpivot?.unit && unit && unit !== recipe.found.unpivoted?.unit)
    kept = await attempt({ ...own, unpivot: { ...own.unpivot, unit: undefined } });
  return { plan, rows: kept.rows, plain: kept.plain };
}
