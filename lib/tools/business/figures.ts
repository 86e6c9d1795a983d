import { describeRows } from "@/lib/answer/describe";
import { drawRows } from "@/lib/answer/drawing";
import type { Cell } from "@/lib/engines/engine";
import type { Plan } from "@/lib/plan/plan";
import { chooseChart } from "@/lib/present/chart-choice";
import type { Message } from "@/lib/present/messages";
import { cellWording, keyWording, type Shape } from "@/lib/present/result-roles";
import { everyScenario } from "@/lib/query/bind/actuals";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { resolvePopulation } from "@/lib/query/resolve/population";
import type { Chart, Computed, ComputedColumn } from "@/lib/results/result";
import { type AnalysisContext, recordsOf, withHeadings } from "./analysis";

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

/** The rows that a call is about, in words, without the analysis's own steps and conditions. */
export async function basedOn({ table, filters, allRows }: Plan, context: AnalysisContext): Promise<Message> {
  const scope = bindScope(context.schema, { table, filters, allRows });
  return (await resolvePopulation(scope, context, context.ofActuals ? [] : everyScenario(scope))).wording();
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
    const drawing = drawRows(rowCount > 0 ? chart : null, { columns: labelled, rows, rowCount });
    const kept = notes.filter(({ code }) => !code.startsWith("chart-") && code !== "small-groups");
    return { ...drawing, columns: labelled, notes: [...kept, ...drawing.notes] };
  };
  return { keys, lines, named, headed, shown };
}

/** The figures of a result's first row, by the keys of `names`, with the two counts behind a rate. */
export function figuresIn<Key extends string>(
  computed: Pick<Computed, "columns" | "rows">,
  names: Record<Key, string>,
): Partial<Record<Key | "matching" | "total", number>> {
  const [row = {}] = recordsOf(computed);
  const all = Object.entries<string>({ ...names, matching: "matching", total: "total" });
  return Object.fromEntries(
    all.flatMap(([key, name]) => (typeof row[name] === "number" ? [[key, row[name]]] : [])),
  ) as never;
}

/** The plan's notes, but for those on its own chart, and those that take a calendar's column for the user's. */
export function notesKept({ notes }: Computed): Message[] {
  return notes.filter(({ code }) => !/^(chart-|period-from-data|last-period-unfinished|grouped-by-item)/.test(code));
}

/** The groups of a result with only these of its figures. */
function narrowedTo(
  { columns, rows, rowCount }: Pick<Computed, "columns" | "rows" | "rowCount">,
  figures: string[],
): Shape {
  const kept = [
    ...columns.filter(({ group }) => group !== undefined),
    ...figures.flatMap((figure) => columns.filter(({ name }) => name === figure)),
  ];
  const places = kept.map((column) => columns.indexOf(column));
  return { columns: kept, rows: rows.map((row) => places.map((at) => row[at] ?? null)), rowCount };
}

/** How the groups compare in the first of `figures`, and a chart of them all. The other columns are only read. */
export function comparison(
  computed: Computed & Pick<Shape, "unfinished">,
  figures: string[],
  wish: Plan["chart"] = {},
  called?: Message,
): Pick<Computed, "summary" | "chart" | "chartData" | "notes"> {
  const { columns, rows, rowCount, plan } = computed;
  if (rows.length === 0 || columns[0]?.group === undefined)
    return { summary: [], chart: null, chartData: undefined, notes: [] };
  const lead = narrowedTo(computed, figures.slice(0, 1));
  // A heading has a capital, which a sentence has no use for.
  const worded = lead.columns.map((column) => ({
    ...column,
    label: (column.group === undefined && called) || (column.label?.params as { of?: Message } | undefined)?.of,
  }));
  const shape = { ...lead, columns: worded, unfinished: computed.unfinished };
  const [order] = plan?.sort ?? [];
  const by = shape.columns.at(-1);
  const sorted = plan?.limit && by ? { by, desc: order?.desc ?? true, cut: true } : undefined;
  const chart = chooseChart(narrowedTo(computed, figures), wish);
  return { ...drawRows(chart, { columns, rows, rowCount }), summary: describeRows({ ...shape, sorted }) };
}
