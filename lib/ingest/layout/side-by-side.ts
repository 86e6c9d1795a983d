import { count, range } from "@/lib/base/lists";
import { bodyOf, filledCount, isFilled, type Row, usedLength } from "./cell-kind";
import { ownHeader } from "./table-starts";
import { mentionsTotal } from "./words";

/** Some neighbouring columns that would pass for a table. `top` is the row of its names. */
type Block = { key: string; top: number; titled: boolean; length: number; gapless: boolean; labelled: boolean };

/** A sheet with more runs of columns than this is one table, spaced out. */
const MOST_RUNS = 30;

function blockOf(head: Row[], from: number, to?: number): Block | undefined {
  const cells = head.map((row) => row.slice(from, to));
  const header = ownHeader(cells, 2);
  if (!header) return undefined;
  const top = cells.indexOf(header);
  const isRecord = (row: Row): boolean => filledCount(row) > 1 && !row.some(mentionsTotal);
  const below = cells.slice(top + 1);
  const length = count(below, isRecord);
  return {
    key: header.find(isFilled)?.trim() ?? "",
    top,
    titled: cells.slice(0, top).some((row) => filledCount(row) === 1),
    length,
    gapless: below.slice(0, length).every((row) => isFilled(row[0])),
    labelled: /text|date/.test(bodyOf(cells).kinds.find((kind) => kind !== "blank") ?? ""),
  };
}

/** An empty column alone proves nothing: ledgers have unused ones, and statistical tables space their groups with them. */
function areApart(left: Block, right: Block): boolean {
  // Under group names, `Count` may well open each group.
  if (left.key === right.key && (right.labelled || !left.labelled)) return true;
  const uneven = Math.abs(left.length - right.length) * 10 > Math.max(left.length, right.length);
  return right.labelled && right.gapless && (uneven || left.top !== right.top || (left.titled && right.titled));
}

/** The first column of each of the tables that stand side by side. */
export function tableColumns(head: Row[]): number[] {
  const used = range(Math.max(0, ...head.map(usedLength))).map((column) => head.some((row) => isFilled(row[column])));
  const runs = [...used.keys()].filter((column) => used[column] && !used[column - 1]);
  const starts = [0];
  if (runs.length > MOST_RUNS) return starts;
  for (const [at, start] of runs.entries()) {
    const right = at > 0 && blockOf(head, start, runs[at + 1]);
    const left = right && blockOf(head, starts.at(-1) ?? 0, start);
    if (left && areApart(left, right)) starts.push(start);
  }
  return starts;
}
