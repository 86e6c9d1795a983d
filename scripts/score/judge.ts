import type { Cell } from "@/lib/engines/engine";
import type { Result } from "@/lib/results/result";
import type { Question, WantedChart } from "./questions";

type Judged = Pick<Result, "columns" | "rows" | "chart">;

const MARK_OF_KIND: Record<string, string> = { histogram: "bar", area: "line", scatter: "point" };

function cellFits(cell: Cell | undefined, wanted: Cell, tolerance: number): boolean {
  if (typeof wanted === "number" && (typeof cell === "number" || (typeof cell === "string" && cell.trim()))) {
    return Math.abs(Number(cell) - wanted) <= Math.max(tolerance, Math.abs(wanted) / 1e9);
  }
  const spelled = (value: unknown): string =>
    String(value)
      .replace(/(?<=\d)T(?=\d\d:)/, " ")
      .trim()
      .toLowerCase();
  return spelled(cell) === spelled(wanted);
}

/** Whether each wanted item has a found one to itself. */
function holdsAll<T>(found: T[], wanted: T[], fits: (found: T, wanted: T) => boolean, ordered = false): boolean {
  const used = new Set<number>();
  return wanted.every((item, place) => {
    const at = found.findIndex((one, index) => !used.has(index) && (!ordered || index === place) && fits(one, item));
    used.add(at);
    return at >= 0;
  });
}

function showsChart({ chart, columns }: Judged, wanted: WantedChart): boolean {
  if (!chart) return false;
  const drawn = columns.filter(({ name }) => [chart.x, chart.color, chart.facet, ...chart.y].includes(name));
  const listed = (names: (string | null | undefined)[]): string => String([...new Set(names.filter(Boolean))].sort());
  const sources = drawn.map(({ source, fn }) => (fn === "count" ? undefined : source));
  if (listed(sources) !== listed([wanted.x, wanted.y, wanted.color, wanted.facet])) return false;
  if (wanted.statesMark && (MARK_OF_KIND[chart.kind] ?? chart.kind) !== wanted.mark) return false;
  return !wanted.statesAggregate || drawn.some(({ fn }) => fn === wanted.aggregate?.replace("mean", "avg"));
}

/** Whether a result holds the answer. It may have more columns than were asked for. */
export function holdsAnswer(result: Judged, question: Question): boolean {
  const { rows, columns } = result;
  const fits = (cell: Cell, wanted: Cell): boolean => cellFits(cell, wanted, question.tolerance);
  const rowFits = (row: Cell[], wanted: Cell[]): boolean => holdsAll(row, wanted, fits);
  const isList = (cells: Cell[], wanted: Cell[]): boolean =>
    cells.length === wanted.length && holdsAll(cells, wanted, fits, question.ordered);
  switch (question.kind) {
    case "chart":
      return showsChart(result, question.answer);
    case "rows":
      return rows.length === question.answer.length && holdsAll(rows, question.answer, rowFits, question.ordered);
    case "list":
      return columns
        .map((_, at) => rows.map((row) => row[at] ?? null))
        .some((cells) => isList(cells, question.answer) || isList([...new Set(cells)], [...new Set(question.answer)]));
    case "numbers":
      return rows.length <= question.answer.length && rowFits(rows.flat(), question.answer);
    default: {
      // A short ranking answers "which is the largest" with its top row; a listing of the table does not.
      const isRanking = question.kind !== "boolean" && columns.length <= 3;
      return (rows.length === 1 || isRanking) && rowFits(rows[0] ?? [], [question.answer]);
    }
  }
}
