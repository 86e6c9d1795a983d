import type PptxGenJS from "pptxgenjs";
import { sum } from "@/lib/base/lists";
import { columnWidths, type Grid, type GridRow, shadeColor, splitWide } from "../grid";
import { INK, LANGUAGES, PANEL, RULE, WHITE } from "../look";
import type { Report } from "../report";
import { type Box, heightOf, type Slide } from "./frame";

const SIZES = [16, 14, 13, 12, 11, 10];
const ROOMY_SIZE = 11;
/** Above and below a row's text together, in inches. */
const PADDING = 0.1;
const MOST_CELL_LETTERS = 240;

/** A table, or as much of one as a slide holds, with its type and its measures in inches. */
export type Piece = { grid: Grid; size: number; widths: number[]; heights: number[] };

function measured(grid: Grid, size: number, { w }: Box): Piece {
  const natural = columnWidths(grid).map((ems) => (ems * size) / 72);
  // A narrow table is not stretched so far that the eye loses its row.
  const stretch = Math.min(w / sum(natural), 2.4);
  const widths = natural.map((width) => width * stretch);
  const height = (cells: string[]): number =>
    PADDING + Math.max(...cells.map((text, at) => heightOf([text], size, (widths[at] ?? 1) - 0.12)));
  return { grid, size, widths, heights: [grid.head, ...grid.rows.map(({ cells }) => cells)].map(height) };
}

/** The table in the largest type in which all of it fits the box, if there is one. */
export function fitWhole(grid: Grid, box: Box): Piece | undefined {
  const wide = (size: number): boolean => (sum(columnWidths(grid)) * size) / 72 > box.w;
  return SIZES.filter((size) => !wide(size))
    .map((size) => measured(grid, size, box))
    .find(({ heights }) => sum(heights) <= box.h);
}

/** A slide's worth at a time: no column is dropped, and the rows are shared evenly. */
export function paginate(table: Grid, box: Box): Piece[] {
  const short = (text: string): string =>
    text.length > MOST_CELL_LETTERS ? `${[...text].slice(0, MOST_CELL_LETTERS).join("")}…` : text;
  const grid = { ...table, rows: table.rows.map((row) => ({ ...row, cells: row.cells.map(short) })) };
  const whole = fitWhole(grid, box);
  if (whole) return [whole];
  const size = sum(columnWidths(grid)) * ROOMY_SIZE <= box.w * 72 ? ROOMY_SIZE : Math.min(...SIZES);
  return splitWide(grid, (box.w * 72) / size).flatMap((columns) => {
    const all = measured(columns, size, box);
    const [head = 0, ...heights] = all.heights;
    const even = sum(heights) / Math.ceil(sum(heights) / (box.h - head - Math.min(...heights) / 2));
    const pages: Piece[] = [];
    columns.rows.forEach((row, at) => {
      const height = heights[at] ?? 0;
      const used = sum(pages.at(-1)?.heights ?? [Number.POSITIVE_INFINITY]);
      if (used + height > box.h || used - head >= even - 1e-6)
        pages.push({ ...all, grid: { ...columns, rows: [] }, heights: [head] });
      pages.at(-1)?.grid.rows.push(row);
      pages.at(-1)?.heights.push(height);
    });
    return pages.length > 0 ? pages : [all];
  });
}

export function addTable(slide: Slide, { locale }: Report, { grid, size, widths, heights }: Piece, box: Box): void {
  const none = { type: "none" as const };
  const line = { type: "solid" as const, pt: 0.5, color: RULE };
  const cells = ({ cells, strong, shades }: GridRow, head = false): PptxGenJS.TableRow =>
    cells.map((text, at) => {
      const shade = shades?.[at] ?? null;
      const fill = head ? "16335B" : strong ? PANEL : shade !== null && shadeColor(shade);
      const options: PptxGenJS.TableCellProps = {
        align: grid.numeric[at] ? "right" : "left",
        bold: head || strong,
        color: head ? WHITE : INK,
        border: [line, none, line, none],
        lang: LANGUAGES[locale],
        // Text keeps clear of the numbers to its left.
        margin: [0.03, 0.07, 0.03, grid.numeric[at - 1] && !grid.numeric[at] ? 0.16 : 0.07],
        ...(fill && { fill: { color: fill } }),
      };
      return { text, options };
    });
  // A short table breathes.
  const extra = Math.min(0.14, Math.max(0, box.h - sum(heights)) / heights.length);
  const rowH = heights.map((height) => height + extra);
  slide.addTable([cells({ cells: grid.head }, true), ...grid.rows.map((row) => cells(row))], {
    ...box,
    w: sum(widths),
    h: sum(rowH),
    colW: widths,
    rowH,
    fontSize: size,
    valign: "middle",
  });
}
