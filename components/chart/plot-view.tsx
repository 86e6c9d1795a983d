import { memo, type ReactNode } from "react";
import type { Chart } from "@/lib/results/result";
import { heading } from "../result/cells";
import { acrossHeight, barsAcross } from "./panels/bar-layout";
import { BarPanel } from "./panels/bar-panel";
import { HeatmapPanel, heatmapHeight } from "./panels/heatmap-panel";
import { LinePanel } from "./panels/line-panel";
import { PiePanel } from "./panels/pie-panel";
import { ScatterPanel } from "./panels/scatter-panel";
import type { LegendItem, Panel, PanelProps, Plot } from "./plot";

const PANELS: Partial<Record<Chart["kind"], (props: PanelProps) => ReactNode>> = {
  bar: BarPanel,
  histogram: BarPanel,
  waterfall: BarPanel,
  line: LinePanel,
  area: LinePanel,
  forecast: LinePanel,
  scatter: ScatterPanel,
  pie: PiePanel,
  heatmap: HeatmapPanel,
};
const LEAST_PANEL_WIDTH = 215;
const PANEL_GAP = 20;
/** A line of text above or below a panel. */
const TITLE_HEIGHT = 20;

export function Swatch({ color, shape }: Omit<LegendItem, "label">): ReactNode {
  const width = shape === "dashes" ? 16 : 10;
  return (
    <svg aria-hidden width={width} height={10} className="shrink-0">
      {shape === "dashes" ? (
        <path d="M0,5h16" stroke={color} strokeWidth={2} strokeDasharray="4 2" />
      ) : (
        <rect width={10} height={10} rx={2} fill={color} fillOpacity={shape === "band" ? 0.25 : 1} />
      )}
    </svg>
  );
}

/** `data-label` marks text that a saved picture must carry. */
function Caption({ children, className }: { children: string; className?: string }): ReactNode {
  return (
    <span data-label title={children} className={`max-w-full truncate leading-5 ${className ?? ""}`}>
      {children}
    </span>
  );
}

/** What the left axis and the bottom axis show. */
function axisTitles(plot: Plot, { measure }: Panel, across: boolean): [top: string, bottom: string] {
  const [value, x] = [heading(measure), heading(plot.x)];
  if (plot.chart.kind === "pie") return [`${value} · ${x}`, ""];
  if (plot.chart.kind === "heatmap") return [[plot.color && heading(plot.color), value].filter(Boolean).join(" · "), x];
  // A waterfall's axis carries its totals, not the changes that its rows hold.
  const amount = plot.chart.totals ? "" : value;
  return across ? [x, amount] : [amount, x];
}

/** The legend, the panels and their titles. With `height`, the panels fill it where they can. */
export const PlotView = memo(function PlotView(props: { plot: Plot; width: number; height?: number }): ReactNode {
  const { plot, width, height } = props;
  const { panels, legend, captions, chart } = plot;
  const Drawing = PANELS[chart.kind] ?? BarPanel;
  // Measures over one long axis are compared best one above the other.
  const stacked = !chart.facet && plot.ordered && plot.slots.length > 12;
  const most = stacked ? 1 : Math.max(1, Math.floor((width + PANEL_GAP) / (LEAST_PANEL_WIDTH + PANEL_GAP)));
  const lines = Math.ceil(panels.length / most);
  const perLine = Math.ceil(panels.length / lines);
  const panelWidth = Math.floor((width - PANEL_GAP * (perLine - 1)) / perLine);
  const across = barsAcross(plot, panelWidth);

  const texts = 2 * lines + captions.length + Math.ceil(legend.length / (width / 110));
  const roomy = chart.kind === "scatter" ? Math.min(270, panelWidth * 0.75) : 220;
  let least = lines > 1 || height ? 150 : roomy;
  if (across) least = acrossHeight(plot);
  if (chart.kind === "heatmap") least = heatmapHeight(plot, panelWidth);
  const spare = Math.max(0, ((height ?? 0) - texts * TITLE_HEIGHT - 8 * lines) / lines - least);
  const stretch = Math.floor(across ? Math.min(spare, least / 2) : spare);
  return (
    // The margin takes the stretch back, so that filling a box never makes the box taller.
    <div className="text-[11px] text-muted" style={{ marginBottom: -stretch * lines }}>
      {legend.length > 0 && (
        <div className="flex flex-wrap justify-end gap-x-3">
          {plot.color && <Caption className="font-medium">{heading(plot.color)}</Caption>}
          {legend.map(({ label, ...swatch }) => (
            <span key={label + swatch.color} className="flex min-w-0 max-w-56 items-center gap-1.5 text-ink">
              <Swatch {...swatch} />
              <Caption>{label}</Caption>
            </span>
          ))}
        </div>
      )}
      <div className="flex flex-wrap gap-y-2" style={{ columnGap: PANEL_GAP }}>
        {panels.map((panel, index) => {
          const [top, bottom] = axisTitles(plot, panel, across);
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: panels never change places
            <div key={index} className="flex flex-col" style={{ width: panelWidth }}>
              <div className="flex gap-2 font-medium">
                {panel.facet !== undefined && <Caption className="font-semibold text-ink">{panel.facet}</Caption>}
                {top && <Caption>{top}</Caption>}
              </div>
              <Drawing
                plot={plot}
                panel={panel}
                index={index}
                width={panelWidth}
                height={Math.round(least) + stretch}
              />
              {bottom && <Caption className="self-center font-medium">{bottom}</Caption>}
            </div>
          );
        })}
      </div>
      {captions.map((caption) => (
        <p key={caption} className="leading-5">
          <span data-label>{caption}</span>
        </p>
      ))}
    </div>
  );
});
