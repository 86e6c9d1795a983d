"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import type { Preview, Totals } from "@/lib/ingest/refresh/preview";
import { formatCell } from "@/lib/present/format";
import { nextFileText } from "./next-file-text";

/** `overlap` is an append that replaces the rows which it overlaps. */
export type Outcome = "replace" | "append" | "overlap";

type Props = { preview: Preview; chosen: Outcome; onChoose(outcome: Outcome): void };

/** The table's totals now, and after each way of taking in the file. */
export function Outcomes({ preview, chosen, onChoose }: Props): ReactNode {
  const t = useText(nextFileText);
  const locale = useLocale();
  const { summed, now, overlap } = preview;
  const labels = { replace: t.replaceRows, append: t.appendRows, overlap: t.replaceOverlap(overlap.rows) };
  const outcomes: Outcome[] = overlap.rows > 0 ? ["replace", "overlap", "append"] : ["replace", "append"];
  const figure = "whitespace-nowrap px-3 py-2 text-right tabular-nums";
  const cells = ({ rows, sums, formats }: Totals): ReactNode => (
    <>
      <td className={figure}>{rows.toLocaleString(locale)}</td>
      {summed.map((column, index) => (
        <td key={column.name} className={figure}>
          {typeof sums[index] === "number"
            ? formatCell(sums[index], { ...column, format: formats[index] ?? undefined, fn: "sum" }, locale)
            : "—"}
        </td>
      ))}
    </>
  );
  return (
    <div className="relative overflow-x-auto rounded-lg border">
      <table className="w-full text-[13px]">
        <thead className="bg-sunken text-muted text-xs">
          <tr>
            <td />
            {[t.rowsHeading, ...summed.map(({ name }) => t.sumOf(name))].map((heading) => (
              <th key={heading} scope="col" className={clsx(figure, "font-medium")}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr className="border-t text-muted">
            <th scope="row" className="py-2 pr-3 pl-9 text-left font-normal">
              {t.now}
            </th>
            {cells(now)}
          </tr>
          {outcomes.map((outcome) => (
            <tr key={outcome} className={clsx("border-t", outcome === chosen && "bg-accent-soft")}>
              <th scope="row" className="min-w-40 text-left font-medium">
                <label className="flex cursor-pointer items-center gap-2 px-3 py-2">
                  <input
                    type="radio"
                    name="outcome"
                    className="size-4 shrink-0 accent-accent"
                    checked={outcome === chosen}
                    onChange={() => onChoose(outcome)}
                  />
                  {labels[outcome]}
                </label>
              </th>
              {cells(preview[outcome].totals)}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
