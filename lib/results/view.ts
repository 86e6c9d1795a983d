import { cleanedParts } from "@/lib/plan/clean";
import { describeStep } from "@/lib/plan/describe";
import type { Locale } from "@/lib/present/locale";
import { msg, render, renderAll, toNote } from "@/lib/present/messages";
import type { ComputedColumn, Result, ResultColumn, StoredResult } from "./result";

const MOST_IN_PARAGRAPH = 3;

function toColumns(columns: ComputedColumn[], locale: Locale): ResultColumn[] {
  return columns.map((column) => ({ ...column, label: column.label && render(column.label, locale) }));
}

export function toResult(stored: StoredResult, currentVersion: number, locale: Locale): Result {
  const { id, datasetId, call, rows, rowCount, totals, subtotals, sql, chart, chartData, plan, leads } = stored;
  const cleaning = cleanedParts(plan);
  return {
    id,
    columns: toColumns(stored.columns, locale),
    rows,
    rowCount,
    shortened: stored.shortened,
    totals,
    subtotals,
    summary: renderAll(stored.summary, locale),
    points:
      stored.summary.length > MOST_IN_PARAGRAPH ? stored.summary.map((point) => render(point, locale)) : undefined,
    population: stored.population && render(msg("based-on", { population: stored.population }), locale),
    notes: stored.notes.map((note) => toNote(note, locale)),
    sql,
    chart,
    chartData: chartData && { columns: toColumns(chartData.columns, locale), rows: chartData.rows },
    datasetId,
    call,
    plan,
    settled: stored.settled,
    leads,
    fixes: stored.fixes?.map((fix) => ({ ...fix, text: render(fix.text, locale), label: render(fix.label, locale) })),
    cleaning: cleaning[0] && cleaning.map(({ steps }) => steps.map((step) => render(describeStep(step), locale))),
    stale: stored.dataVersion !== currentVersion,
  };
}
