import { range, sum } from "@/lib/base/lists";

// The browser uses this too, for the printed page.

/** `shades` are from 0 to 1. */
export type GridRow = { cells: string[]; strong?: boolean; shades?: (number | null)[] };
/** A table in finished words. Its first `keys` columns say what a row is about. */
export type Grid = { head: string[]; numeric: boolean[]; keys: number; rows: GridRow[] };

const CELL_PADDING = 1.6;
const WIDEST_COLUMN = 20;
const MOST_SHORT_ROWS = 13;

/** About how wide a text is set, in ems. */
export function emsOf(text: string): number {
  return sum([...text].map((letter) => (letter > "\u2e7f" ? 1.1 : /[ ,.:;'|ijl()-]/.test(letter) ? 0.3 : 0.57)));
}

/** In ems. A heading may take two lines, and a long text several. */
export function columnWidths({ head, rows }: Grid): number[] {
  return head.map((title, at) => {
    const longestWord = Math.max(...title.split(/ |(?=\p{Script=Han})/u).map(emsOf));
    const heading = emsOf(title) < 7 ? emsOf(title) : Math.max(longestWord, emsOf(title) * 0.62);
    return (
      CELL_PADDING +
      Math.min(WIDEST_COLUMN, Math.max(heading * 1.05, ...rows.map(({ cells }) => emsOf(cells[at] ?? ""))))
    );
  });
}

/** A table too wide for `room` ems as several of about one width, each of which repeats the keys. */
export function splitWide(grid: Grid, room: number): Grid[] {
  const widths = columnWidths(grid);
  if (sum(widths) <= room) return [grid];
  const keys = range(grid.keys).filter((at) => sum(widths.slice(0, at + 1)) <= room / 2);
  const rest = range(widths.length).slice(keys.length);
  const widthOf = (columns: number[]): number => sum(columns.map((at) => widths[at] ?? 0));
  const free = room - widthOf(keys);
  const even = widthOf(rest) / Math.ceil(widthOf(rest) / free);
  const pieces: number[][] = [];
  for (const at of rest) {
    const last = pieces.at(-1);
    if (last && widthOf(last) < even && widthOf([...last, at]) <= free) last.push(at);
    else pieces.push([at]);
  }
  return pieces.map((piece) => {
    const pick = <T>(all: T[]): T[] => all.filter((_, at) => keys.includes(at) || piece.includes(at));
    const rows = grid.rows.map((row) => ({ ...row, cells: pick(row.cells), shades: row.shades && pick(row.shades) }));
    return { head: pick(grid.head), numeric: pick(grid.numeric), keys: keys.length, rows };
  });
}

/** Short enough to stand beside a chart, and to be kept on one page. */
export function isShort({ rows }: Grid): boolean {
  return rows.length <= MOST_SHORT_ROWS;
}

/** From nearly white to a blue on which dark text can still be read. */
export function shadeColor(shade: number): string {
  const mixed = (light: number, dark: number): string => Math.round(light + (dark - light) * shade).toString(16);
  return (mixed(0xf4, 0x7f) + mixed(0xf8, 0xb0) + mixed(0xfd, 0xe8)).toUpperCase();
}
