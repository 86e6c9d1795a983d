import { shortened } from "@/lib/base/json-size";
import { sourceOf } from "@/lib/cleaning/replay";
import type { StoredDataset, Table } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import type { Cell } from "@/lib/engines/engine";
import { quoteName } from "@/lib/sql/quote";
import { optionsOf } from "./file-options";
import { unprovenHeader } from "./notes";
import {
  type ChangeKind,
  type Findings,
  hiddenSheetsOf,
  type PeriodOffer,
  type ReadOptions,
  recipesOf,
} from "./recipe";
import { stackable } from "./stack-tables";

const PREVIEW_ROWS = 12;

/** How a table was read, and what can be done about it. */
export type Reading = {
  files: string[];
  options: ReadOptions;
  found: Findings;
  /** The columns that cleaning made or retyped, which no correction of the reading can change. */
  made: string[];
  /** The corrections and findings of each of `files`. */
  byFile: { options: ReadOptions; found: Findings }[];
  /** The last change, if it can be undone. */
  undo?: ChangeKind;
  /** The tables that can be stacked from it, and the periods that run across them. */
  stackWith: string[];
  stackPeriods?: PeriodOffer;
  stacked: boolean;
  canUnstack: boolean;
  /** Sheets of its latest file that can still be added. */
  hiddenSheets: string[];
  /** Its column names may be data, and wait for the user's word. */
  headerUnproven: boolean;
};
/** A warehouse's table has no `reading`. */
export type TableReview = { rows: Cell[][]; reading?: Reading };

function readingOf(dataset: StoredDataset, table: Table): Reading | undefined {
  const recipe = recipesOf(dataset).find(({ name }) => name === table.name);
  if (!recipe) return undefined;
  const sheets = stackable(dataset, recipe);
  const isAsRead = (name: string, type: string): boolean =>
    sourceOf(table).columns.some((one) => one.name === name && one.type === type);
  return {
    files: recipe.parts.map(({ original }) => original.name),
    options: recipe.options,
    found: recipe.found,
    made: table.columns.flatMap(({ name, type }) => (isAsRead(name, type) ? [] : name)),
    byFile: recipe.parts.map((part) => ({ options: optionsOf(recipe, part), found: part.found ?? recipe.found })),
    undo: recipe.undo?.change,
    stackWith: sheets.map(({ name }) => name),
    stackPeriods: (sheets.includes(recipe) ? recipe : sheets[0])?.found.periods,
    stacked: recipe.stacked === true,
    hiddenSheets: hiddenSheetsOf(recipe, recipesOf(dataset)),
    canUnstack: recipe.replaced !== undefined,
    headerUnproven: unprovenHeader(recipe.notes) !== undefined,
  };
}

export async function reviewTable(dataset: StoredDataset, table: Table, signal?: AbortSignal): Promise<TableReview> {
  const from = table.query ? `(${table.query}) as cleaned` : (table.path ?? [table.name]).map(quoteName).join(".");
  const sql = `select ${table.columns.map(({ name }) => quoteName(name))} from ${from} limit ${PREVIEW_ROWS}`;
  return { rows: shortened((await engineFor(dataset).run(sql, signal)).rows), reading: readingOf(dataset, table) };
}
