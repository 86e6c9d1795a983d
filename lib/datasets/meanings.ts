import { z } from "zod";
import { TIME_GRAINS } from "@/lib/plan/periods";
import { calculatedSchema, filterSchema, measureSchema } from "@/lib/plan/plan";
import { rowFactsSchema } from "./row-facts";

const name = z.string().min(1).max(500);
const columnRef = z.object({ table: name, column: name });

const callSchema = z.object({ tool: name, args: z.unknown() });

export const EMPLOYEE_ROLES = ["name", "salary", "department", "age", "experience"] as const;

/** `word` means this column or, with `value`, that value of it. */
const synonymSchema = columnRef.extend({ word: name, value: z.string().optional() });

/** A confirmed key: many rows of `from` point to one row of `to`. `also` are its further columns in the same tables. */
const relationSchema = z.object({
  from: columnRef,
  to: columnRef,
  also: z
    .array(z.object({ from: name, to: name }))
    .max(5)
    .optional(),
});

/** Two tables of facts, and the columns by which they can be compared. `grain` is the coarser of two dates'. */
const sideBySideSchema = z.object({
  left: name,
  right: name,
  on: z
    .array(z.object({ left: name, right: name, grain: z.enum(TIME_GRAINS).optional() }))
    .min(1)
    .max(6),
});

const savedName = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .regex(/^\P{Cc}*$/u);
const savedColumnSchema = calculatedSchema.extend({ table: name, name: savedName });
/** `sources` are the calls behind the earlier results that `call` names. */
const savedTableSchema = z.object({ name, call: callSchema, sources: z.record(z.string(), callSchema).optional() });

export const MOST_SAVED_TABLES = 50;
export const savedNameSchema = z.strictObject({ name: savedName });

/** What users have said about a dataset. It outlives the data's versions. */
export const meaningsSchema = z.object({
  descriptions: z.array(columnRef.extend({ text: z.string().max(500) })).default([]),
  synonyms: z.array(synonymSchema).default([]),
  /** Overrides the guess of which column the employee tools use. */
  roles: z.array(columnRef.extend({ role: z.enum(EMPLOYEE_ROLES) })).default([]),
  metrics: z
    .array(z.object({ name, table: name, measure: measureSchema, calculated: z.array(calculatedSchema).optional() }))
    .default([]),
  /** Formulas and calls that stand as columns and tables, and are computed from the data as it is. */
  columns: z.array(savedColumnSchema).max(200).default([]),
  tables: z.array(savedTableSchema).default([]),
  relations: z.array(relationSchema).default([]),
  sideBySide: z.array(sideBySideSchema).default([]),
  /** The first month of the year that `fiscal_year` means. */
  fiscalYearStart: z.number().int().min(1).max(12).default(1),
  /** Corrections to what a table's rows were found to be. */
  rows: z.array(rowFactsSchema.partial().extend({ table: name })).default([]),
  defaultFilters: z.array(z.object({ table: name, filters: z.array(filterSchema) })).default([]),
  /** Questions that are replayed without a model. `after` is the call that came before in the chat. */
  verified: z
    .array(z.object({ question: z.string().min(1), calls: z.array(callSchema), after: callSchema.optional() }))
    .default([]),
  /** The ids of findings about the data that the owner has said are no problem. */
  ignoredFindings: z.array(z.string().max(2000)).max(1000).default([]),
  /** The two opt-ins: columns whose labels the model may see, and whether it may see results. */
  sharedLabels: z.array(columnRef).default([]),
  shareResults: z.boolean().default(false),
});

export type Meanings = z.infer<typeof meaningsSchema>;
export type Synonym = z.infer<typeof synonymSchema>;
export type ColumnRef = z.infer<typeof columnRef>;
export type SavedColumn = z.infer<typeof savedColumnSchema>;
export type SavedTable = z.infer<typeof savedTableSchema>;
export type SideBySide = z.infer<typeof sideBySideSchema>;
export type SharedColumn = SideBySide["on"][number];
export type Metric = Meanings["metrics"][number];
export type Relation = z.infer<typeof relationSchema>;

/** Each column of a key, with the one that it points to. */
export function keyColumns({ from, to, also = [] }: Relation): [from: ColumnRef, to: ColumnRef][] {
  return [
    [from, to],
    ...also.map((pair): [ColumnRef, ColumnRef] => [
      { ...from, column: pair.from },
      { ...to, column: pair.to },
    ]),
  ];
}
