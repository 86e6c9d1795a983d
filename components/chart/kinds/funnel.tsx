import type { ReactNode } from "react";
import { Surface } from "recharts";
import { useLocale, useText } from "@/components/ui/locale";
import { formatCell } from "@/lib/present/format";
import { heading } from "../../result/cells";
import { textWidth, widest } from "../labels";
import { Label } from "../layers/axes";
import { INK, inkOn, PRIMARY } from "../palette";
import { type Kind, markId, type PanelProps, pointsOf, type Series } from "../plot";
import { extent, SHARE, shortNumber } from "../scale";
import { chartText } from "../text";
import { asSteps } from "./steps";

const HEADING = 20;
const STAGE = 40;

/** A stage's share of the first and of the one before, where those have anything in them. */
function sharesOf({ points }: Series, at: number): (number | undefined)[] {
  return [points[0], points[at - 1]].map((base) => (base?.value ? (points[at]?.value ?? 0) / base.value : undefined));
}

function Stages({ plot, panel, index, width, height }: PanelProps): ReactNode {
  const t = useText(chartText);
  const locale = useLocale();
  const [series] = panel.series;
  if (!series) return null;
  const headings = [t.ofFirst, t.ofPrevious];
  const [first = 0, second = 0] = headings.map((text) => Math.max(textWidth(text), 36) + 10);
  const shareEnds = [width - second, width];
  const left = Math.min(widest(plot.slots.map(({ label }) => label)), width * 0.26) + 10;
  const room = width - left - first - second;
  const middle = left + room / 2;
  const [, largest] = extent(pointsOf([series]).map(({ value }) => value));
  const halfOf = (at: number): number => Math.max(0.5, ((series.points[at]?.value ?? 0) / (largest || 1)) * (room / 2));
  const pitch = (height - HEADING) / plot.slots.length;
  const thickness = pitch * 0.7;
  return (
    <Surface width={width} height={height}>
      {headings.map((text, at) => (
        <Label key={text} x={shareEnds[at] ?? 0} y={8} anchor="end" text={text} />
      ))}
      {plot.slots.map(({ label }, at) => {
        const id = markId(index, 0, at);
        const point = series.points[at];
        const [half, next, y] = [halfOf(at), halfOf(at + 1), thickness / 2];
        const figure = point ? shortNumber(point.value, series.style, locale) : "";
        return (
          <g key={id} transform={`translate(0 ${HEADING + at * pitch})`}>
            <Label x={left - 10} y={y} anchor="end" text={label} room={left - 10} fill={INK} />
            {at < plot.slots.length - 1 && (
              <path
                d={`M${middle - half},${thickness}h${2 * half}L${middle + next},${pitch}h${-2 * next}z`}
                fill={PRIMARY}
                fillOpacity={0.14}
              />
            )}
            {point && (
              <rect data-mark={id} x={middle - half} width={2 * half} height={thickness} rx={2} fill={PRIMARY} />
            )}
            {textWidth(figure) + 6 <= 2 * half ? (
              <Label x={middle} y={y} text={figure} fill={inkOn(PRIMARY)} />
            ) : (
              <Label x={middle + half + 5} y={y} anchor="start" text={figure} fill={INK} />
            )}
            {sharesOf(series, at).map(
              (share, place) =>
                share !== undefined && (
                  <Label
                    key={headings[place]}
                    x={shareEnds[place] ?? 0}
                    y={y}
                    anchor="end"
                    text={share.toLocaleString(locale, { style: "percent", minimumFractionDigits: 1 })}
                    fill={INK}
                  />
                ),
            )}
          </g>
        );
      })}
    </Surface>
  );
}

export const funnel: Kind = {
  order: "rows",
  read: asSteps,
  finish: (plot) => plot,
  draw: (props) => <Stages {...props} />,
  across: () => true,
  height: ({ slots }) => HEADING + slots.length * STAGE,
  titles: ({ x }, { measure }) => [[heading(measure), heading(x)].filter(Boolean).join(" · "), ""],
  details: ({ series, at }, usual, _plot, { t, locale }) => [
    ...usual,
    ...sharesOf(series, at).flatMap((share, place) =>
      share === undefined ? [] : { label: place ? t.ofPrevious : t.ofFirst, text: formatCell(share, SHARE, locale) },
    ),
  ],
};
