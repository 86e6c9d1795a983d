import clsx from "clsx";
import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import type { Cell } from "@/lib/engines/engine";
import { isNumeric } from "@/lib/present/column-kind";
import { type CellStyle, formatCell } from "@/lib/present/format";
import { cleaningText } from "./text";

type Props = { label: string; columns: (CellStyle & { name: string })[]; rows: Cell[][]; className?: string };

export function CellTable({ label, columns, rows, className }: Props): ReactNode {
  const t = useText(cleaningText);
  const locale = useLocale();
  const look = (column: CellStyle): string =>
    clsx("max-w-64 truncate px-2.5 py-1", isNumeric(column) ? "text-right tabular-nums" : "text-left");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <section tabIndex={0} aria-label={label} className={clsx("overflow-auto rounded-lg border", className)}>
      <table className="w-full whitespace-nowrap text-xs">
        <thead className="sticky top-0 bg-sunken">
          <tr>
            {[...columns.entries()].map(([at, column]) => (
              <th key={at} scope="col" className={clsx(look(column), "font-medium")}>
                {column.name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...rows.entries()].map(([place, row]) => (
            <tr key={place} className="border-t">
              {[...columns.entries()].map(([at, column]) => (
                <td key={at} className={clsx(look(column), row[at] === null && "text-muted")}>
                  {row[at] === null ? t.blank : formatCell(row[at] ?? null, column, locale)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
