import clsx from "clsx";
import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import { sum } from "@/lib/base/lists";
import { addsUp } from "@/lib/present/column-kind";
import { formatCell } from "@/lib/present/format";
import { heading } from "../result/cells";
import type { Detail, Mark, Plot, Words } from "./plot";
import { Swatch } from "./plot-view";
import { SHARE } from "./scale";
import { chartText } from "./text";

const MOST_FIELDS = 6;

/** For a dot that is a row of the table. */
export function rowDetails({ point }: Mark, _usual: Detail[], { columns }: Plot, { locale }: Words): Detail[] {
  return columns.slice(0, MOST_FIELDS).map((column, index) => ({
    label: heading(column),
    text: formatCell(point.row?.[index] ?? null, column, locale),
  }));
}

function usualDetails({ chart }: Plot, { panel, series, at, point }: Mark, { t, locale }: Words): Detail[] {
  const write = (value: number): string => formatCell(value, series.style, locale);
  const share = (value: number): string => formatCell(value, SHARE, locale);
  const all = [...panel.series, ...panel.overlays];
  const lines = all.flatMap((each): Detail[] => {
    const { value, amount } = each.points[at] ?? {};
    if (value === undefined) return [];
    const figure = formatCell(amount ?? value, each.style, locale);
    const text = amount === undefined ? figure : `${share(value)} · ${figure}`;
    return [{ label: each.label, text, color: all.length > 1 ? each.color : undefined, strong: each === series }];
  });
  const parts = panel.series.flatMap(({ points }) => points[at]?.amount ?? points[at]?.value ?? []);
  if (chart.stacked && parts.length > 1 && addsUp(series.style))
    lines.push({ label: t.total, text: write(sum(parts)) });
  const goal = panel.overlays.find(({ mark }) => mark === "target")?.points[at]?.value ?? 0;
  if (goal > 0 && parts.length === 1) lines.push({ label: t.ofTarget, text: share(sum(parts) / goal) });
  if (chart.band && point.range) lines.push({ label: t.interval, text: point.range.map(write).join(" – ") });
  return lines;
}

export function MarkDetails({ plot, mark }: { plot: Plot; mark: Mark }): ReactNode {
  const words = { t: useText(chartText), locale: useLocale() };
  const { cell, label } = mark.slot;
  const slotTitle = cell === null ? label : formatCell(cell, plot.x, words.locale);
  const title = [mark.panel.facet, plot.kind.details !== rowDetails && slotTitle].filter(Boolean).join(" · ");
  const usual = usualDetails(plot, mark, words);
  return (
    <>
      {title && <p className="wrap-anywhere mb-0.5 line-clamp-3 font-medium">{title}</p>}
      {(plot.kind.details?.(mark, usual, plot, words) ?? usual).map(({ label, text, color, strong }) => (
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
