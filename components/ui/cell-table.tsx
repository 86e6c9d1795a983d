import clsx from "clsx";
import type { ReactNode } from "react";
import type { Cell } from "@/lib/engines/engine";
import { isNumeric } from "@/lib/present/column-kind";
import { type CellStyle, formatCell } from "@/lib/present/format";
import { useLocale } from "./locale";

export const CELL = "max-w-64 truncate px-3 py-1";

type ScrollingTableProps = {
  label: string;
  /** One that holds controls needs a `key`, so that an open menu stays with its column. */
  headings: { key?: string; content: ReactNode; className?: string }[];
  className?: string;
  /** Its rows. */
  children: ReactNode;
};

export function ScrollingTable({ label, headings, className, children }: ScrollingTableProps): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <section tabIndex={0} aria-label={label} className={clsx("relative overflow-auto rounded-lg border", className)}>
      <table className="w-full whitespace-nowrap text-left text-[13px]">
        <thead className="sticky top-0 bg-sunken">
          <tr>
            {[...headings.entries()].map(([at, heading]) => (
              <th
                key={heading.key ?? at}
                scope="col"
                className={clsx("px-3 py-1.5 align-top font-semibold", heading.className)}
              >
                {heading.content}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}

type CellTableProps = Pick<ScrollingTableProps, "label" | "className"> & {
  /** A `heading` stands in place of the name. */
  columns: (CellStyle & { name: string; heading?: ReactNode })[];
  rows: Cell[][];
  /** Says "(blank)" where there is nothing. */
  marksBlanks?: boolean;
};

/** Some rows to look at, with no paging or sorting. */
export function CellTable({ columns, rows, marksBlanks, ...frame }: CellTableProps): ReactNode {
  const locale = useLocale();
  const look = (column: CellStyle): string => clsx(CELL, isNumeric(column) && "text-right tabular-nums");
  const headings = columns.map((column) => ({
    key: column.heading ? column.name : undefined,
    content: column.heading ?? column.name,
    className: clsx("border-l first:border-l-0", column.heading ? "min-w-32" : look(column)),
  }));
  return (
    <ScrollingTable {...frame} headings={headings}>
      {[...rows.entries()].map(([place, row]) => (
        <tr key={place} className="border-t">
          {[...columns.entries()].map(([at, column]) => {
            const cell = row[at] ?? null;
            return (
              <td key={at} className={clsx(look(column), "border-l first:border-l-0", cell === null && "text-muted")}>
                {(cell !== null || marksBlanks) && formatCell(cell, column, locale)}
              </td>
            );
          })}
        </tr>
      ))}
    </ScrollingTable>
  );
}
