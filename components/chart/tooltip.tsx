import clsx from "clsx";
import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import { sum } from "@/lib/base/lists";
import { formatCell } from "@/lib/present/format";
import { heading } from "../result/cells";
import type { Mark, Plot, Words } from "./plot";
import { Swatch } from "./plot-view";
import { chartText } from "./text";

const MOST_FIELDS = 6;

type Line = { label: string; text: string; color?: string; strong?: boolean };

function linesOf({ chart, columns }: Plot, { panel, series, at, point }: Mark, { t, locale }: Words): Line[] {
  const write = (value: number): string => formatCell(value, series.style, locale);
  if (chart.kind === "scatter") {
    return columns.slice(0, MOST_FIELDS).map((column, index) => ({
      label: heading(column),
      text: formatCell(point.row?.[index] ?? null, column, locale),
    }));
  }
  if (chart.kind === "waterfall" && !point.range) return [{ label: t.total, text: write(point.value), strong: true }];
  const shown = chart.kind === "heatmap" ? [series] : panel.series;
  const present = shown.flatMap((each) => (each.points[at] ? [{ ...each, value: each.points[at].value, each }] : []));
  const lines: Line[] = present.map(({ label, color, style, value, each }) => ({
    label,
    text: formatCell(value, style, locale),
    color: shown.length > 1 ? color : undefined,
    strong: each === series,
  }));
  if (chart.stacked && present.length > 1)
    lines.push({ label: t.total, text: write(sum(present.map(({ value }) => value))) });
  if (chart.band && point.range) lines.push({ label: t.interval, text: point.range.map(write).join(" – ") });
  return lines;
}

export function MarkDetails({ plot, mark }: { plot: Plot; mark: Mark }): ReactNode {
  const words = { t: useText(chartText), locale: useLocale() };
  const { cell, label } = mark.slot;
  const slotTitle = cell === null ? label : formatCell(cell, plot.x, words.locale);
  const title = [mark.panel.facet, plot.chart.kind !== "scatter" && slotTitle].filter(Boolean).join(" · ");
  return (
    <>
      {title && <p className="wrap-anywhere mb-0.5 line-clamp-3 font-medium">{title}</p>}
      {linesOf(plot, mark, words).map(({ label, text, color, strong }) => (
        <p key={label + color} className={clsx("flex items-center gap-1.5", !strong && "text-muted")}>
          {color && <Swatch color={color} />}
          <span className="truncate">{label}</span>{" "}
          <span
            className={clsx("ml-auto max-w-40 shrink-0 truncate pl-3 text-ink tabular-nums", strong && "font-semibold")}
          >
            {text}
          </span>
        </p>
      ))}
    </>
  );
}
