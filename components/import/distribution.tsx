"use client";

import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import type { Column } from "@/lib/datasets/dataset";
import { formatCell } from "@/lib/present/format";
import { importText } from "./text";

const TOP_VALUES = 3;

function Histogram({ counts }: { counts: number[] }): ReactNode {
  const tallest = Math.max(...counts);
  const bars = counts.map((count, at) =>
    count > 0 ? `M${at} 10h.85v${-Math.max(0.4, (10 * count) / tallest)}h-.85z` : "",
  );
  return (
    <svg
      aria-hidden
      viewBox={`0 0 ${counts.length} 10`}
      preserveAspectRatio="none"
      className="h-9 w-full max-w-40 border-b fill-accent/70"
    >
      <path d={bars.join("")} />
    </svg>
  );
}

/** A column at a glance: the spread of its numbers or dates, or its commonest values. */
export function Distribution({ column, rowCount }: { column: Column; rowCount: number }): ReactNode {
  const t = useText(importText);
  const locale = useLocale();
  const { histogram, values, min, max, distinct, complete, blanks, sampled } = column.profile;
  const show = (cell: typeof min): string => formatCell(cell, column, locale);
  const percent = (count: number): string =>
    count * 100 < rowCount ? "<1%" : (count / rowCount).toLocaleString(locale, { style: "percent" });
  const common = histogram || sampled ? [] : values.slice(0, TOP_VALUES).filter(({ count }) => count > 1);
  const spread = column.type !== "text" && column.type !== "boolean" && min !== max;
  return (
    <div className="flex flex-col gap-0.5 font-normal text-[11px] text-muted">
      {histogram && <Histogram counts={histogram} />}
      {common.map(({ value, count }) => (
        <div key={String(value)} className="relative flex max-w-40 justify-between gap-2 px-1">
          <span
            className="absolute inset-y-0 left-0 rounded-sm bg-accent/15"
            style={{ width: `${(100 * count) / rowCount}%` }}
          />
          <span className="relative truncate text-ink">{show(value)}</span>
          <span className="relative text-ink tabular-nums">{percent(count)}</span>
        </div>
      ))}
      <span>
        {spread ? `${show(min)} – ${show(max)}` : t.distinct(distinct, complete || distinct === rowCount - blanks)}
      </span>
      {blanks > 0 && <span className="text-warn">{t.blanks(blanks)}</span>}
    </div>
  );
}
