import { memo, type ReactNode } from "react";
import { heading } from "../result/cells";
import type { LegendItem, Panel, Plot } from "./plot";

const LEAST_PANEL_WIDTH = 215;
const PANEL_GAP = 20;
/** A line of text above or below a panel. */
const TITLE_HEIGHT = 20;

export function Swatch({ color, shape }: Omit<LegendItem, "label">): ReactNode {
  const stroked = shape === "dashes" || shape === "line";
  const width = stroked ? 16 : 10;
  return (
    <svg aria-hidden width={width} height={10} className="shrink-0">
      {stroked ? (
        <path d="M0,5h16" stroke={color} strokeWidth={2} strokeDasharray={shape === "dashes" ? "4 2" : undefined} />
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
  return across ? [x, value] : [value, x];
}

/** The legend, the panels and their titles. With `height`, the panels fill it where they can. */
export const PlotView = memo(function PlotView(props: { plot: Plot; width: number; height?: number }): ReactNode {
  const { plot, width, height } = props;
  const { panels, legend, captions, chart, kind } = plot;
  // Measures over one long axis are compared best one above the other.
  const stacked = !chart.facet && plot.ordered && plot.slots.length > 12;
  const most = stacked ? 1 : Math.max(1, Math.floor((width + PANEL_GAP) / (LEAST_PANEL_WIDTH + PANEL_GAP)));
  const lines = Math.ceil(panels.length / most);
  const perLine = Math.ceil(panels.length / lines);
  const panelWidth = Math.floor((width - PANEL_GAP * (perLine - 1)) / perLine);
  const across = kind.across?.(plot, panelWidth) ?? false;

  const texts = 2 * lines + captions.length + Math.ceil(legend.length / (width / 110));
  const roomy = chart.kind === "scatter" ? Math.min(270, panelWidth * 0.75) : 220;
  const least = kind.height?.(plot, panelWidth) ?? (lines > 1 || height ? 150 : roomy);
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
          const [top, bottom] = kind.titles?.(plot, panel) ?? axisTitles(plot, panel, across);
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: panels never change places
            <div key={index} className="flex flex-col" style={{ width: panelWidth }}>
              <div className="flex gap-2 font-medium">
                {panel.facet !== undefined && <Caption className="font-semibold text-ink">{panel.facet}</Caption>}
                {top && <Caption>{top}</Caption>}
                {panel.right && <Caption className="ml-auto">{heading(panel.right.measure)}</Caption>}
              </div>
              {kind.draw({ plot, panel, index, width: panelWidth, height: Math.round(least) + stretch })}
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
