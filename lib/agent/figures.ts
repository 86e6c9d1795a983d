import { unique } from "@/lib/base/lists";
import type { Span } from "@/lib/present/chat-view";
import { type Figure, readFigures } from "./read-figures";

/** Texts that the model was given. A figure from a `measured` one may be rounded; one from an `exact` one may not. */
export type Known = { exact: string[]; measured: string[]; today: string };

const MARK = "[unsupported]";
/** Marked as one, if any of its parts is. */
const DATE = /\d{4}(?:[-/]\d\d?){1,2}(?!\d)|\d{4}年\d\d?月(?:\d\d?日)?/g;
const FLOAT_SLACK = 1e-9;

/** A list in JSON looks like a number with separators, so each text is read both ways. */
function valuesIn(texts: string[]): number[] {
  const text = texts.join("\n").replace(/\{\{[^{}]*\}\}/g, "");
  const cells = text.replace(/\[[^[\]]*\]/g, (list) => list.replaceAll(",", " "));
  const figures = [...readFigures(text), ...readFigures(cells)];
  return unique(figures.flatMap(({ value, percent }) => (percent ? [value, value / 100] : [value])));
}

function matches({ value, percent }: Figure, known: number, tolerance: number): boolean {
  const readings = percent ? [known, known * 100] : [known];
  return readings.some((reading) => Math.abs(reading - value) <= tolerance + value * FLOAT_SLACK);
}

/** The figures in the model's prose that are in nothing it was given, so that it can only have made them up. */
export function unsupportedFigures(prose: string, known: Known): Span[] {
  const figures = readFigures(prose.replaceAll(known.today, " ".repeat(known.today.length)));
  if (figures.length === 0) return [];
  const exact = valuesIn(known.exact);
  const measured = valuesIn(known.measured);
  const dates = [...prose.matchAll(DATE)].map(({ 0: date, index }) => ({ start: index, end: index + date.length }));
  return figures
    .filter((figure) => !exact.some((value) => matches(figure, value, 0)))
    .filter((figure) => !measured.some((value) => matches(figure, value, figure.precision / 2)))
    .map((figure) => dates.find(({ start, end }) => start <= figure.start && figure.end <= end) ?? figure)
    .filter((span, index, spans) => span !== spans[index - 1])
    .map(({ start, end }) => ({ start, end }));
}

export function withMarks(text: string, spans: Span[]): string {
  return spans.reduceRight((marked, { end }) => `${marked.slice(0, end)} ${MARK}${marked.slice(end)}`, text);
}
