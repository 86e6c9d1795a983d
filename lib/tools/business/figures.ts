import type { Cell } from "@/lib/engines/engine";
import type { Measure, Plan } from "@/lib/plan/plan";
import { fitChart } from "@/lib/present/chart-fit";
import { type Message, msg } from "@/lib/present/messages";
import { cellWording, keyWording } from "@/lib/present/result-roles";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { resolvePopulation } from "@/lib/query/resolve/population";
import type { Chart, Computed, ComputedColumn } from "@/lib/results/result";
import { type AnalysisContext, withHeadings } from "./analysis";

// How an analysis reads its plan's result. Measures go by their `as`, though a group of that name has renamed the column.

export type Line = {
  /** Its groups, in words. */
  name: Message;
  keys: Cell[];
  cell(measure: string): Cell;
  number(measure: string): number;
  said(measure: string): Message;
  /** Without its sign. */
  size(measure: string): Message;
};

export type Figures = {
  keys: ComputedColumn[];
  lines: Line[];
  /** The name of a measure's column. */
  named(measure: string): string;
  headed(headings: Record<string, Message>): ComputedColumn[];
  /** The result under these headings, with this chart in place of the plan's. Its groups are seldom samples, so none is called small. */
  shown(
    headings: Record<string, Message>,
    chart: Chart | null,
  ): Pick<Computed, "columns" | "chart" | "chartData" | "notes">;
};

export const formula = (as: string, text: string, format?: Measure["format"]): Measure => ({
  fn: "formula",
  formula: text,
  format,
  as,
});

export const textInFormula = (text: unknown): string => `'${String(text).replaceAll("'", "''")}'`;

/** The rows that a call is about, in words, without the analysis's own steps and conditions. */
export async function basedOn({ table, filters, allRows }: Plan, context: AnalysisContext): Promise<Message> {
  return (await resolvePopulation(bindScope(context.schema, { table, filters, allRows }), context, [])).wording();
}

/** With `briefWording` its figures are said short, for a sentence beside a table of them. */
export function figuresOf({ columns, rows, rowCount, notes, plan }: Computed, wording = cellWording): Figures {
  const keys = columns.filter(({ group }) => group !== undefined);
  const placeOf = (name: string): number => {
    const index = plan?.measures?.findIndex(({ as }) => as === name);
    return columns.findIndex(({ measure, derived }) => measure === index && !derived);
  };
  const named = (measure: string): string => columns[placeOf(measure)]?.name ?? "";
  const lines = rows.map((row): Line => {
    const cell = (measure: string): Cell => row[placeOf(measure)] ?? null;
    const worded = (measure: string, value: Cell): Message =>
      wording(value, columns[placeOf(measure)] ?? { name: measure, type: "number" });
    return {
      name: keyWording(columns, keys, row),
      keys: row.slice(0, keys.length),
      cell,
      number: (measure) => Number(cell(measure)),
      said: (measure) => worded(measure, cell(measure)),
      size: (measure) => worded(measure, Math.abs(Number(cell(measure)))),
    };
  });
  const headed: Figures["headed"] = (headings) =>
    withHeadings(columns, Object.fromEntries(Object.entries(headings).map(([name, of]) => [named(name), of])));
  const shown: Figures["shown"] = (headings, chart) => {
    const labelled = headed(headings);
    const drawn = chart ? fitChart(chart, labelled, rows) : rows;
    const partly =
      chart && drawn.length < rowCount ? [msg("chart-shows-part", { shown: drawn.length, rows: rowCount })] : [];
    return {
      columns: labelled,
      chart: rowCount > 0 ? chart : null,
      chartData: drawn === rows ? undefined : { columns: labelled, rows: drawn },
      notes: [...notes.filter(({ code }) => !code.startsWith("chart-") && code !== "small-groups"), ...partly],
    };
  };
  return { keys, lines, named, headed, shown };
}
