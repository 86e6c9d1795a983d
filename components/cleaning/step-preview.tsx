import clsx from "clsx";
import type { ReactNode } from "react";
import { CellTable } from "@/components/ui/cell-table";
import { useLocale, useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import type { Examples, Figure } from "@/lib/cleaning/preview";
import type { CleaningPreview } from "@/lib/ingest/cleaning/view";
import { formatCell } from "@/lib/present/format";
import { cleaningText } from "./text";

function FigureRow({ figure: { column, before, after } }: { figure: Figure }): ReactNode {
  const t = useText(cleaningText);
  const locale = useLocale();
  const shown = (value: number | null): string =>
    value === null ? "–" : formatCell(value, column ?? { type: "integer" }, locale);
  // Sums in another order differ in their last digits.
  const moved = before !== null && after !== null && Math.abs(after - before) > Math.abs(before) * 1e-12;
  return (
    <tr className="border-t">
      <th scope="row" className="wrap-anywhere py-1 pr-3 text-left font-normal">
        {column ? t.totalOf(column.name) : t.rows}
      </th>
      <td className="pl-3 text-muted">{shown(before)}</td>
      <td className={clsx("pl-3", moved && "font-semibold")}>{shown(after)}</td>
      <td className={clsx("pl-3", moved ? "text-warn" : "text-muted")}>
        {moved ? `${after > before ? "+" : "−"}${shown(Math.abs(after - before))}` : "–"}
      </td>
    </tr>
  );
}

function ExampleTable({ examples: { kind, columns, rows, blanked } }: { examples: Examples }): ReactNode {
  const t = useText(cleaningText);
  if (rows.length === 0) return <Notice>{t.noChange}</Notice>;
  const inPlace = kind === "values" && columns[0]?.name === columns[1]?.name;
  const named = columns.map((column, at) => (inPlace ? { ...column, name: at ? t.after : t.before } : column));
  const label = kind === "rows" ? t.touchedRows : t.changedValues;
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <Notice tone="warn">{blanked ? t.blanked(blanked) : undefined}</Notice>
      <p className="text-muted text-xs">{label}</p>
      <CellTable
        marksBlanks
        label={label}
        columns={kind === "rows" ? named : [...named, { name: t.rows, type: "integer" }]}
        rows={rows}
      />
    </div>
  );
}

export function StepPreview({ preview, withExamples }: { preview: CleaningPreview; withExamples: boolean }): ReactNode {
  const t = useText(cleaningText);
  const { figures, examples, broken, brokenTiles } = preview;
  const breaking = [...broken.map(({ name }) => name), ...brokenTiles.map(({ board, tile }) => `${board}: ${tile}`)];
  return (
    <>
      <table aria-label={t.preview} className="w-full max-w-lg text-right text-[13px] tabular-nums">
        <thead className="text-muted text-xs">
          <tr>
            <td />
            {[t.before, t.after, t.change].map((heading) => (
              <th key={heading} scope="col" className="pb-1 font-medium">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {figures.map((figure) => (
            <FigureRow key={figure.column?.name ?? ""} figure={figure} />
          ))}
        </tbody>
      </table>
      {examples && withExamples && <ExampleTable examples={examples} />}
      <Notice tone="warn">{breaking.length > 0 && t.wouldBreak(breaking)}</Notice>
    </>
  );
}
