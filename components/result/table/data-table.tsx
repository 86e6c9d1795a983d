import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type CSSProperties, Fragment, type ReactNode, useMemo } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import type { Cell } from "@/lib/engines/engine";
import { inUnit } from "@/lib/present/amounts";
import { cellTexts } from "@/lib/present/cell-texts";
import { subtotalAfter } from "@/lib/present/subtotals";
import type { Result, ResultColumn } from "@/lib/results/result";
import { centreOf, heading, isAmount, type OnPick } from "../cells";
import { resultText } from "../text";
import { cellGrid } from "./cell-grid";
import { shadesOf } from "./shades";
import type { Page } from "./use-page";

/** Longer text may be cut short in its cell, so it is also the cell's tooltip. */
const LONG_TEXT = 20;

/** Names share the room that the figures leave, so that on a phone a long one doesn't push them out of sight. */
function nameWidth(columns: ResultColumn[]): string {
  const names = columns.filter(({ type }) => type === "text").length;
  return `clamp(7rem, (100cqw - ${(columns.length - names) * 7}rem) / ${names || 1}, 20rem)`;
}

function Heading({ column, page, pinned }: { column: ResultColumn; page: Page; pinned: boolean }): ReactNode {
  const sort = page.sort?.column === column.name ? page.sort : undefined;
  const Arrow = sort?.desc ? ArrowDown : ArrowUp;
  const direction = sort?.desc ? "descending" : "ascending";
  return (
    <th
      scope="col"
      aria-sort={sort && direction}
      className={clsx("p-0 first:pl-1.5 last:pr-1.5", pinned && "first:sticky first:left-0 first:bg-canvas")}
    >
      <button
        type="button"
        disabled={!page.toggleSort}
        onClick={() => page.toggleSort?.(column)}
        className={clsx(
          "group flex min-h-8 w-full items-center gap-1 px-2.5 font-medium text-xs -outline-offset-2 hover:text-ink",
          sort ? "text-ink" : "text-muted",
          isAmount(column) ? "flex-row-reverse text-right" : "text-left",
        )}
      >
        <span className="line-clamp-3 max-w-[min(16rem,34cqw)] break-keep py-1" title={heading(column)}>
          {heading(column)}
        </span>
        <Arrow
          aria-hidden
          className={clsx("size-3 shrink-0", !sort && "@max-md:hidden opacity-0 group-hover:opacity-50")}
        />
      </button>
    </th>
  );
}

type DataTableProps = { result: Result; page: Page; onPick?: OnPick };

export function DataTable({ result, page, onPick }: DataTableProps): ReactNode {
  const t = useText(resultText);
  const locale = useLocale();
  const { columns, totals } = result;
  const unit = useMemo(() => inUnit(result, t.inUnit), [result, t]);
  const shadeOf = useMemo(() => shadesOf(result), [result]);
  const subtotals = page.rows.map((row) => (page.sort ? undefined : subtotalAfter(row, page.held, result)));
  // Written together, so that the totals' digits line up with the rows'.
  const all = [...page.rows, ...subtotals, totals].filter((row) => row !== undefined);
  const written = cellTexts(unit.columns, all.map(unit.scale), locale);
  const textsOf = (row: Cell[]): string[] => written[all.indexOf(row)] ?? [];
  const grid = onPick && cellGrid((row, column, at) => onPick({ columns, row: page.rows[row] ?? [], column, at }));
  // A pivot's names stay in view while its figures scroll.
  const pinned = columns.some(({ pivot }) => pivot) && columns[0]?.group !== undefined;
  // In a narrow table the names are all there is to tell the rows apart.
  const wraps = columns.length <= 2;
  const look = (column: ResultColumn): string =>
    clsx(
      "h-7.5 truncate px-2.5 -outline-offset-2 first:pl-4 last:pr-4",
      column.type === "text" ? "max-w-(--name-width)" : "tabular-nums",
      isAmount(column) && "text-right",
      column.rowTotal && "border-l font-semibold",
      pinned && "first:sticky first:left-0 first:bg-inherit",
    );
  /** `kept` is how many of its leading cells are keys. */
  function totalRow(row: Cell[], name: string, kept: number): ReactNode {
    const keys = columns.findIndex(({ group }) => group === undefined);
    return (
      <tr className="border-t bg-canvas font-semibold">
        {keys > 0 && (
          <th
            scope="row"
            colSpan={keys}
            className={clsx(
              "h-7.5 max-w-(--name-width) truncate pr-2.5 pl-4 text-left",
              pinned && "sticky left-0 bg-inherit",
            )}
          >
            {name}
          </th>
        )}
        {columns.map(
          (column, index) =>
            index >= keys && (
              <td key={column.name} className={look(column)}>
                {onPick && row[index] !== null ? (
                  <button
                    type="button"
                    aria-haspopup="menu"
                    className="select-text hover:text-accent"
                    onClick={({ currentTarget }) =>
                      onPick({ columns, row, column: index, keys: kept, at: centreOf(currentTarget) })
                    }
                  >
                    {textsOf(row)[index]}
                  </button>
                ) : (
                  textsOf(row)[index]
                )}
              </td>
            ),
        )}
      </tr>
    );
  }
  return (
    <div tabIndex={grid || page.toggleSort ? undefined : 0} className="max-h-[36rem] overflow-auto border-t">
      <table
        role={grid && "grid"}
        aria-label={t.result}
        aria-busy={page.loading}
        style={{ "--name-width": nameWidth(columns) } as CSSProperties}
        className={clsx("w-full text-[13px]", page.loading && "opacity-60")}
      >
        {unit.shared && (
          <caption className="py-1 pl-4 text-left text-muted text-xs">
            <span className="sticky left-4">{t.unit(unit.shared)}</span>
          </caption>
        )}
        <thead className="sticky top-0 z-1 bg-canvas">
          <tr>
            {(unit.shared ? columns : unit.columns).map((column) => (
              <Heading key={column.name} column={column} page={page} pinned={pinned} />
            ))}
          </tr>
        </thead>
        <tbody {...grid}>
          {page.rows.map((row, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: rows have no identity but their place
            <Fragment key={at}>
              <tr data-row={at} className="border-line/60 border-t bg-surface hover:bg-canvas">
                {columns.map((column, index) => {
                  const text = textsOf(row)[index] ?? "";
                  const tabIndex = at + index === 0 ? 0 : -1;
                  return (
                    <td
                      key={column.name}
                      tabIndex={grid && tabIndex}
                      title={text.length > LONG_TEXT ? text : undefined}
                      style={{ backgroundColor: shadeOf(row, index) }}
                      className={clsx(
                        look(column),
                        row[index] === null && "text-muted",
                        grid && "cursor-pointer hover:bg-accent-soft",
                      )}
                    >
                      {wraps && column.type === "text" ? (
                        <span className="wrap-anywhere my-1 line-clamp-3 whitespace-normal">{text}</span>
                      ) : (
                        text
                      )}
                    </td>
                  );
                })}
              </tr>
              {subtotals[at] && totalRow(subtotals[at], t.subtotal(textsOf(row)[0] ?? ""), 1)}
            </Fragment>
          ))}
        </tbody>
        {totals && <tfoot className="sticky bottom-0">{totalRow(totals, t.total, 0)}</tfoot>}
      </table>
    </div>
  );
}
