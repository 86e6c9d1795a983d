import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import type { ResultColumn } from "@/lib/results/result";
import { heading, isAmount, type OnPick } from "../cells";
import { resultText } from "../text";
import { cellGrid } from "./cell-grid";
import { cellTexts } from "./cell-texts";
import type { Page } from "./use-page";

/** Longer text may be cut short in its cell, so it is also the cell's tooltip. */
const LONG_TEXT = 20;

function Heading({ column, page }: { column: ResultColumn; page: Page }): ReactNode {
  const sort = page.sort?.column === column.name ? page.sort : undefined;
  const Arrow = sort?.desc ? ArrowDown : ArrowUp;
  const direction = sort?.desc ? "descending" : "ascending";
  return (
    <th scope="col" aria-sort={sort && direction} className="p-0 first:pl-1.5 last:pr-1.5">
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
        <span className="line-clamp-3 max-w-64 break-keep py-1" title={heading(column)}>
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

type DataTableProps = { columns: ResultColumn[]; page: Page; onPick?: OnPick };

export function DataTable({ columns, page, onPick }: DataTableProps): ReactNode {
  const t = useText(resultText);
  const locale = useLocale();
  const texts = cellTexts(columns, page.rows, locale);
  const grid = onPick && cellGrid((row, column, at) => onPick({ columns, row: page.rows[row] ?? [], column, at }));
  return (
    <div tabIndex={grid || page.toggleSort ? undefined : 0} className="max-h-[36rem] overflow-auto border-t">
      <table
        role={grid && "grid"}
        aria-label={t.result}
        aria-busy={page.loading}
        className={clsx("w-full text-[13px]", page.loading && "opacity-60")}
      >
        <thead className="sticky top-0 bg-canvas">
          <tr>
            {columns.map((column) => (
              <Heading key={column.name} column={column} page={page} />
            ))}
          </tr>
        </thead>
        <tbody {...grid}>
          {page.rows.map((row, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: rows have no identity but their place
            <tr key={at} className="border-line/60 border-t hover:bg-canvas">
              {columns.map((column, index) => {
                const text = texts[at]?.[index] ?? "";
                const tabIndex = at + index === 0 ? 0 : -1;
                return (
                  <td
                    key={column.name}
                    tabIndex={grid && tabIndex}
                    title={text.length > LONG_TEXT ? text : undefined}
                    className={clsx(
                      "h-7.5 max-w-80 truncate px-2.5 -outline-offset-2 first:pl-4 last:pr-4",
                      isAmount(column) && "text-right",
                      column.type !== "text" && "tabular-nums",
                      row[index] === null && "text-muted",
                      grid && "cursor-pointer hover:bg-accent-soft",
                    )}
                  >
                    {text}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
