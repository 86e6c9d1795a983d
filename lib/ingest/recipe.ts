import { z } from "zod";
import { rule } from "@/lib/base/input-problems";
import { unique } from "@/lib/base/lists";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { COLUMN_TYPES } from "@/lib/engines/engine";
import type { Unit } from "@/lib/language/units";
import type { CleanStep } from "@/lib/plan/plan";
import type { Message } from "@/lib/present/messages";

const ASIDE_KINDS = ["totals", "footnotes", "headings", "repeats", "chosen"] as const;
export type AsideKind = (typeof ASIDE_KINDS)[number];

const columnName = z.string().min(1).max(500);

/** The user's corrections. What is absent is found from the file. */
export const optionsSchema = z.strictObject({
  encoding: z.string().min(1).max(40).optional(),
  /** A space stands for any run of spaces and tabs. */
  separator: z
    .string()
    .regex(/^[^"\r\n\0]$/, rule("must be one character", "应为一个字符"))
    .optional(),
  /** Counted from 1; 0 says that there is no header. */
  headerRow: z.int().min(0).max(900).optional(),
  headerRows: z.int().min(1).max(4).optional(),
  dateOrder: z.enum(["dmy", "mdy", "ymd"]).optional(),
  decimal: z.enum([".", ","]).optional(),
  types: z.array(z.strictObject({ column: columnName, type: z.enum(COLUMN_TYPES) })).optional(),
  /** Rows of these kinds stay in the table. */
  keep: z.array(z.enum(ASIDE_KINDS)).optional(),
  /** Single rows to keep or set aside, whatever they look like. Each names its `Original.file`, so no other file is touched. */
  rows: z
    .array(
      z.strictObject({
        file: z.string().max(100),
        sheet: z.string().max(1000),
        row: z.int().min(1),
        keep: z.boolean(),
      }),
    )
    .max(5000)
    .optional(),
  /** In place of the title's year and unit. `scaled` names the columns that are in that unit. */
  unpivot: z
    .strictObject({
      year: z.int().min(1000).max(9999).optional(),
      unit: z.number().positive().optional(),
      scaled: z.array(columnName).optional(),
    })
    .optional(),
  /** The name of the column that says which stacked sheet a row is from. */
  sheetColumn: columnName.optional(),
});
export type ReadOptions = z.infer<typeof optionsSchema>;
/** The corrections in which a table's files may differ. */
export const FILE_OPTIONS = [
  "encoding",
  "separator",
  "headerRow",
  "headerRows",
  "dateOrder",
  "decimal",
  "unpivot",
] as const;
export type FileOptions = Pick<ReadOptions, (typeof FILE_OPTIONS)[number]>;
export type DateOrder = NonNullable<ReadOptions["dateOrder"]>;
export type DecimalMark = NonNullable<ReadOptions["decimal"]>;
/** Spellings that one column or file settled, for others that could be read both ways. */
export type Habits = Pick<ReadOptions, "dateOrder" | "decimal">;

export const renamesSchema = z.array(z.strictObject({ from: columnName, to: columnName }));
/** From a file's name for a column to the table's. */
export type Renames = z.infer<typeof renamesSchema>;

/** Earlier rows that an appended file replaces: those in its dates or with its keys, or with no column its very rows. */
export const overlapSchema = z.strictObject({ column: columnName.optional() });
export type Overlap = z.infer<typeof overlapSchema>;

/** A kept upload: `file` in the dataset's folder, and the name it came with. */
export type Original = { file: string; name: string };
/** One file's share of a table. A format without sheets has one, named "". */
export type Part = {
  original: Original;
  sheets: string[];
  renames?: Renames;
  overlap?: Overlap;
  /** Its own corrections. Without them it is read by the table's. */
  options?: FileOptions;
  /** The user's year for its periods, whatever its title says. One that is only handed down gives way to the title. */
  year?: number;
  found?: Findings;
};

export type AsideRows = { kind: AsideKind; count: number; rows: number[] };
/** Periods that run across the columns, and what the title says of them. */
export type PeriodOffer = { columns: string[]; needsYear: boolean; year?: number; unit?: number };
/** How a file was read. */
export type Findings = {
  encoding?: string;
  separator?: string;
  /** Absent where the format itself names the columns. */
  headerRow?: number;
  habits: Habits;
  /** The habits that its own cells, or the user, settled. */
  proved?: Habits;
  /** Its dates prove no order, but are written as American programs do. */
  looksAmerican?: boolean;
  /** The unit that its title states, while its figures are as written. */
  unit?: Unit;
  /** Once it is unpivoted: the year used, the unit that it states, and its quantities, with whether each was scaled. */
  unpivoted?: Omit<PeriodOffer, "columns"> & { quantities: { name: string; scaled: boolean }[] };
  aside: AsideRows[];
  /** Sheets that the workbook hides. They stay out until they are asked for. */
  hiddenSheets?: string[];
  periods?: PeriodOffer;
  /** Columns that stacking or unpivoting made. */
  derived?: string[];
};

export type TablePlan = {
  name: string;
  parts: Part[];
  /** The corrections, which a new file is read by as far as they suit it. */
  options: ReadOptions;
  /** Its sheets are stacked, with a column that names each. */
  stacked?: boolean;
  /** The tables that stacking replaced, for undoing it. */
  replaced?: TablePlan[];
  /** Done to the rows of all its files, once they are together. */
  clean?: CleanStep[];
  /** What earlier files settled. */
  habits?: Habits;
};
export type ChangeKind = "append" | "replace" | "correction" | "stack" | "clean";
/** `found` is of the latest file. `undo` holds the tables that the last change made this one from. */
export type TableRecipe = TablePlan & {
  found: Findings;
  notes: Message[];
  undo?: { change: ChangeKind; plans: TablePlan[] };
};

/** A warehouse's tables have none. */
export function recipesOf({ source }: Pick<StoredDataset, "source">): TableRecipe[] {
  return source.kind === "duckdb" ? (source.recipe as { tables: TableRecipe[] }).tables : [];
}

/** The files that these tables are read from, or would be if their last change were undone. */
export function originalsOf(recipes: TableRecipe[]): string[] {
  const plans = recipes.flatMap((recipe) => [recipe, ...(recipe.undo?.plans ?? [])]);
  return unique(plans.flatMap(({ parts }) => parts.map(({ original }) => original.file)));
}

/** The hidden sheets of a table's latest file that none of `all` tables has been made of. */
export function hiddenSheetsOf({ found, parts }: TableRecipe, all: TableRecipe[]): string[] {
  if (!found.hiddenSheets) return [];
  const file = parts.at(-1)?.original.file;
  const added = all.flatMap((recipe) =>
    recipe.parts.flatMap((part) => (part.original.file === file ? part.sheets : [])),
  );
  return found.hiddenSheets.filter((sheet) => !added.some((name) => name === sheet || name.startsWith(`${sheet}/`)));
}
