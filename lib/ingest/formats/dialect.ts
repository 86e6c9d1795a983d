import { best, count, groupBy } from "@/lib/base/lists";
import { filledCount, kindOf, type Row } from "../layout/cell-kind";
import { type Dialect, looseRows, SPACES, swallowsRows } from "./records";

/** Where two fit as well, the earlier wins: commas also occur inside numbers and sentences. */
const SEPARATORS = ["\t", ";", "|", ",", "\u0001", "^", "~", "，"];
const JUDGED_ROWS = 400;

function sampleRows(sample: string, dialect: Dialect): Row[] {
  return looseRows(sample, dialect, JUDGED_ROWS).filter((row) => filledCount(row) > 0);
}

/** `together` says that the rows which it cuts form one block, and are not the odd sentence. `start` is that block's first row. */
type Fit = {
  dialect: Dialect;
  share: number;
  together: boolean;
  typed: number;
  score: number;
  start: number;
  width: number;
  rows: Row[];
};

/** How well a dialect cuts the sample into rows of one length, with cells that make sense. */
function fitOf(sample: string, dialect: Dialect): Fit {
  const rows = sampleRows(sample, dialect);
  const split = rows.filter((row) => row.length > 1);
  const usual =
    best(
      groupBy(split, (row) => row.length),
      (group) => group.length * (group[0]?.length ?? 0),
    ) ?? [];
  const cells = usual.slice(-10).flatMap((row) => row.slice(0, 50));
  const share = (usual.length + (split.length - usual.length) / 2) / Math.max(1, rows.length);
  const typed = count(cells, (cell) => kindOf(cell) !== "text") / Math.max(1, cells.length);
  // Chinese banks put a tab after a value, before its comma, to keep spreadsheets from retyping it.
  const torn = count(cells, (cell) => /[\t;|]|^"|"$|^,(?!\d+$)/.test(cell.trim())) / Math.max(1, cells.length);
  const opening = rows.findIndex((row) => row.length > 1);
  const start = rows.findIndex(
    (_, at) =>
      count(rows.slice(at, at + 3), (row) => row.length === usual[0]?.length) >= Math.min(3, Math.max(2, usual.length)),
  );
  return {
    dialect,
    share,
    together: opening === 0 || (start >= 0 && usual.length > 2),
    typed,
    score: share * (1 + typed / 4 - torn),
    start,
    width: usual[0]?.length ?? 0,
    rows,
  };
}

/** Whether another separator cuts the same rows and their header too, which this one leaves whole. */
function missesHeader({ start, rows, share }: Fit, fits: Fit[]): boolean {
  const agreed = (other: Fit): boolean => other.start >= 0 && other.start < start && other.share >= share;
  return rows[start - 1]?.length === 1 && fits.some(agreed);
}

function dialectWith(sample: string, separator: string): Dialect {
  const backslashed = /\\"[^,;\t|\r\n"]/.test(sample) && !/[^\\,;\t|\n]""[^,;\t|\r\n]/.test(sample);
  const quote = sample.startsWith("'") && sample.includes(`'${separator}'`) ? "'" : '"';
  const quoted = { separator, quote, escaper: backslashed ? "\\" : quote };
  if (separator !== "\t" || !sample.includes('"')) return quoted;
  // Many programs write tabs with no quoting at all, so a cell may just begin with a quote.
  const unbalanced = count([...sample], (character) => character === '"') === 1;
  return unbalanced || sampleRows(sample, quoted).some((row) => swallowsRows(row, quoted)) ? { separator } : quoted;
}

/** A name above values such as 1,5 or "March 3, 2025" is one column. */
function isOneColumn(sample: string, separator: string): boolean {
  const [first = "", ...rest] = sample.trim().split(/[\r\n]+/, JUDGED_ROWS);
  return !first.includes(separator) && rest.every((line) => kindOf(line) !== "text");
}

/** `sample` is the start of the text, in whole lines. */
export function findDialect(sample: string, chosen?: string): Dialect {
  if (chosen) return dialectWith(sample, chosen);
  const present = SEPARATORS.filter((separator) => sample.includes(separator));
  const fits = present.map((separator) => fitOf(sample, dialectWith(sample, separator)));
  // The rarer separators must hold throughout, since they also turn up in a column of sentences.
  const likely = fits.filter(({ dialect, share }) => "\t;|,".includes(dialect.separator) || share > 0.95);
  const fit = best(
    likely.filter((each) => !missesHeader(each, likely)),
    ({ score }) => score,
  );
  if (!fit || fit.share < 0.9) {
    const spaced = fitOf(sample, dialectWith(sample, SPACES));
    // Spaces cut at tabs too, and then only lose the empty cells.
    const sameCut = fit?.dialect.separator === "\t" && fit.together && fit.width === spaced.width;
    if (!sameCut && spaced.share > Math.max(0.5, fit?.share ?? 0) && spaced.typed > 0.5 && !isOneColumn(sample, SPACES))
      return spaced.dialect;
  }
  const plausible = fit && (fit.share >= 0.5 || fit.together) && !isOneColumn(sample, fit.dialect.separator);
  return plausible ? fit.dialect : dialectWith(sample, SEPARATORS.find((each) => !present.includes(each)) ?? "\u0001");
}
