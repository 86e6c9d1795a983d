import { unique } from "@/lib/base/lists";
import { isFigureTile, type Trend } from "@/lib/boards/board";
import type { Locale } from "@/lib/present/locale";
import { msg, type Note, render } from "@/lib/present/messages";
import { sharedNotes } from "@/lib/present/shared-notes";
import type { Result } from "@/lib/results/result";
import { figuresOf, type Part, type Report, word } from "./report";
import { addsToChart, tableOf } from "./table";

/** About the asking, and of no use to someone who reads the answer. */
const IDLE_NOTES = [
  "chart-wish-unmet",
  "value-read-as",
  "period-from-data",
  "no-earlier-period",
  "blanks-not-ranked",
  "change-picked",
];

type Shown = { title: string; result: Result; lead?: string[]; notes?: Note[]; trends?: Trend[] };

export function resultPart({ title, result, lead, notes = [], trends }: Shown, locale: Locale): Part {
  const kept = [...notes, ...result.notes].filter(({ code }) => !IDLE_NOTES.includes(code));
  const texts = unique([...kept.map(({ message }) => message), ...(result.stale ? [word("stale", locale)] : [])]);
  const basis = result.population ? [result.population] : [];
  if (isFigureTile(result)) {
    const figures = figuresOf(result, locale).map((figure, at) => {
      const { points, change, period } = trends?.find(({ column }) => column === result.columns[at]?.name) ?? {};
      return { ...figure, points, change: change?.text ?? period, sign: change?.sign };
    });
    // Figures that stand alone on a slide, with no change under them, need their sentence.
    const said = figures.length > 1 && !trends?.length && result.settled ? [result.summary].filter(Boolean) : [];
    return { kind: "figures", title, lead: lead ?? said, basis, notes: texts, result, figures };
  }
  const { table, shown } = tableOf(result, locale);
  const cut =
    shown < result.rowCount ? render(msg("report-first-rows", { shown, rows: result.rowCount }), locale) : undefined;
  const words = (lead ?? result.points ?? [result.summary]).filter(Boolean);
  return {
    kind: "result",
    title,
    lead: words,
    basis,
    notes: texts,
    result,
    table,
    cut,
    addsToChart: addsToChart(result, table),
  };
}

export function toReport(head: Pick<Report, "title" | "locale" | "facts">, parts: Part[]): Report {
  return { ...head, parts, ...sharedNotes(parts.flatMap((part) => ("notes" in part ? [part.notes] : []))) };
}

/** When the data was loaded and, with `reach`, how far its dates go. */
export function dataDate(time: number, locale: Locale, reach?: { column: string; latest: string }): string {
  const day = new Date(time).toLocaleDateString(locale, { dateStyle: "long" });
  const latest =
    reach && new Date(reach.latest.slice(0, 10)).toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" });
  return render(msg("report-data-date", { day, column: reach?.column, latest }), locale);
}
