import clsx from "clsx";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { uiText } from "@/components/ui/text";
import type { Result } from "@/lib/results/result";
import { centreOf, type OnPick, type Picked } from "../result/cells";
import { loadKind } from "./kinds";
import { markAfterKey, markNear } from "./marks";
import { findMark, type Kind } from "./plot";
import { PlotView } from "./plot-view";
import { chartText } from "./text";
import { toPlot } from "./to-plot";
import { MarkDetails } from "./tooltip";

const TOOLTIP_WIDTH = 240;

export type ChartViewProps = { result: Result; width: number; height?: number; onPick?: OnPick };

/** A result with its kind, where that is loaded apart. The last pair stays up until the next is ready. */
function useLoaded(result: Result): { result: Result; kind?: Kind } | "failed" {
  const [loaded, setLoaded] = useState<{ result: Result; kind?: Kind } | "failed">();
  useEffect(() => {
    let wanted = true;
    loadKind(result)?.then(
      (kind) => wanted && setLoaded({ result, kind }),
      () => wanted && setLoaded("failed"),
    );
    return () => {
      wanted = false;
    };
  }, [result]);
  return (result.chart?.kind === "map" && loaded) || { result };
}

/** A chart with one tooltip and one tab stop, whatever its kind. Pointing at a mark never redraws the panels. */
export function ChartView({ result, width, height, onPick }: ChartViewProps): ReactNode {
  const t = useText(chartText);
  const locale = useLocale();
  const { unreachable } = useText(uiText);
  const loaded = useLoaded(result);
  const { result: drawn, kind } = loaded === "failed" ? { result, kind: undefined } : loaded;
  const plot = useMemo(() => toPlot(drawn, { t, locale }, kind), [drawn, kind, t, locale]);
  const frame = useRef<HTMLDivElement>(null);
  // By its id, since Recharts makes a mark's element anew whenever it moves.
  const [activeId, setActiveId] = useState<string>();
  const setActive = (element?: SVGElement): void => setActiveId(element?.dataset.mark);
  const findActive = (): SVGElement | undefined =>
    (activeId && frame.current?.querySelector<SVGElement>(`[data-mark="${activeId}"]`)) || undefined;
  const active = findActive();
  useEffect(() => {
    active?.setAttribute("data-active", "");
    return () => active?.removeAttribute("data-active");
  }, [active]);
  if (loaded === "failed") return <Notice tone="error">{unreachable}</Notice>;
  if (!plot) return result.chart?.kind === "map" && <div className="h-65" />;

  const markOf = (element?: SVGElement): ReturnType<typeof findMark> =>
    element ? findMark(plot, element.dataset.mark ?? "") : undefined;
  const pointed = (event: MouseEvent): SVGElement | undefined =>
    markNear(
      event.target as Element,
      { x: event.clientX, y: event.clientY },
      plot.kind.order === "continuous" && plot.chart.kind !== "scatter",
    );
  const pick = (element: SVGElement | undefined, at: Picked["at"]): void => {
    const { row, column = 0 } = markOf(element)?.point ?? {};
    // The steps of one row have columns of their own, which no drill-down knows.
    if (!row || !onPick || drawn !== result || !(plot.chart.x || plot.chart.at)) return;
    setActive(undefined);
    const x = plot.columns.indexOf(plot.x);
    const coordinates = plot.chart.at?.map((name) => plot.columns.findIndex((each) => each.name === name));
    const identity = coordinates ?? (plot.chart.kind === "scatter" ? [x, column] : [x]);
    onPick({ columns: plot.columns, row, column, identity, at });
  };
  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const current = findActive();
    const next = markAfterKey(event.currentTarget, current, event.key);
    const picks = current && (event.key === "Enter" || event.key === " ");
    if (next || picks) event.preventDefault();
    if (next || event.key === "Escape") setActive(next);
    if (picks) pick(current, centreOf(current));
  }

  const mark = markOf(active);
  return (
    <div
      ref={frame}
      role="application"
      aria-label={t.keys}
      data-chart={plot.chart.kind}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys work inside it
      tabIndex={0}
      onPointerMove={(event) => setActive(pointed(event))}
      onPointerLeave={(event) => event.pointerType === "mouse" && setActive(undefined)}
      onBlur={() => setActive(undefined)}
      onClick={(event) => {
        setActive(pointed(event));
        pick(pointed(event), { x: event.clientX, y: event.clientY });
      }}
      onKeyDown={onKeyDown}
      className={clsx(
        "relative select-none rounded-sm outline-offset-4 [&_*]:outline-none",
        "[&_[data-active]]:stroke-[1.5] [&_[data-active]]:stroke-ink [&_[data-active]]:opacity-100 [&_g[data-active]]:opacity-80",
        onPick && mark?.point.row && "[&_svg]:cursor-pointer",
      )}
    >
      <PlotView plot={plot} width={width} height={height} />
      <div role="status">
        {mark && active && frame.current && (
          <div
            style={tooltipPlace(active, frame.current)}
            className="pointer-events-none absolute z-10 w-max rounded-lg border bg-surface px-2.5 py-1.5 text-xs leading-5 shadow-lg"
          >
            <MarkDetails plot={plot} mark={mark} />
          </div>
        )}
      </div>
    </div>
  );
}

/** Beside the mark, on its roomier side, and within the frame. */
function tooltipPlace(mark: Element, frame: Element): Record<string, number | string> {
  const { left, top, width, height } = frame.getBoundingClientRect();
  const centre = centreOf(mark);
  const [x, y] = [centre.x - left, centre.y - top];
  const offset = Math.min(mark.getBoundingClientRect().width / 2, 30) + 8;
  const inset = Math.max(0, Math.min(Math.min(x, width - x) + offset, width - TOOLTIP_WIDTH));
  return {
    [x < width / 2 ? "left" : "right"]: inset,
    top: y,
    translate: `0 ${(-100 * y) / height}%`,
    maxWidth: TOOLTIP_WIDTH,
  };
}
