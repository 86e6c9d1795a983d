import clsx from "clsx";
import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import { formatCell } from "@/lib/present/format";
import type { Result } from "@/lib/results/result";
import { centreOf, heading, isCharted, type OnPick } from "./cells";
import { resultText } from "./text";

function sizeOf(text: string, figures: number): string {
  if (text.length > 24) return "text-sm";
  if (figures === 1) return "text-3xl tracking-tight";
  return figures > 4 || text.length > 13 ? "text-lg" : "text-2xl tracking-tight";
}

/** A one-row result, as a table turned on its side and set in large type. */
export function Figures({ result, onPick }: { result: Result; onPick?: OnPick }): ReactNode {
  const t = useText(resultText);
  const locale = useLocale();
  const { columns } = result;
  const [row = []] = result.rows;
  return (
    <table aria-label={t.result} className={clsx("grid px-4 pb-4", !isCharted(result) && "grow")}>
      <tbody className="flex flex-wrap gap-2">
        {columns.map((column, index) => {
          const text = formatCell(row[index] ?? null, column, locale);
          return (
            <tr
              key={column.name}
              className="relative flex min-w-22 @md:min-w-32 max-w-full grow flex-col justify-center gap-0.5 rounded-lg bg-canvas px-3.5 py-2.5 has-[button:hover]:bg-accent-soft"
            >
              <th scope="row" className="wrap-anywhere text-left font-medium text-muted text-xs">
                {heading(column)}
              </th>
              <td className={clsx("wrap-anywhere font-semibold tabular-nums", sizeOf(text, columns.length))}>
                {onPick ? (
                  <button
                    type="button"
                    aria-haspopup="menu"
                    className="select-text text-left"
                    onClick={(event) => onPick({ columns, row, column: index, at: centreOf(event.currentTarget) })}
                  >
                    {text}
                  </button>
                ) : (
                  text
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
