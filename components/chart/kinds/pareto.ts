import { sum } from "@/lib/base/lists";
import { formatCell } from "@/lib/present/format";
import { colorSeries, withCaption, withTicks } from "../finish";
import { FAINT, OPPOSITE } from "../palette";
import { type Kind, type Overlay, type Plot, pointsOf, type Words } from "../plot";
import { SHARE } from "../scale";
import { bar } from "./bar";

const MOST_OF_IT = 0.8;

/** Adds the running share, and pales the bars that come after it has reached 80%. */
function finish(plot: Plot, words: Words): Plot {
  const { t, locale } = words;
  const [panel] = plot.panels;
  const [series] = panel?.series ?? [];
  if (!panel || !series) return plot;
  const shown = sum(pointsOf([series]).map(({ value }) => value));
  const whole = series.style.whole ?? shown;
  let running = 0;
  const shares = series.points.map((point) => {
    running += point?.value ?? 0;
    return point && { ...point, value: running / (whole || 1) };
  });
  const last = shares.findIndex((point) => point && point.value >= MOST_OF_IT - 1e-12);
  const points = series.points.map(
    (point, at) => point && { ...point, color: last >= 0 && at > last ? FAINT : undefined },
  );
  const style = { ...SHARE, name: t.runningShare };
  const line: Overlay = { mark: "line", right: true, label: t.runningShare, color: OPPOSITE, style, points: shares };
  const rules = panel.rules.length > 0 ? panel.rules : [{ value: MOST_OF_IT, label: "", right: true }];
  const layered = { ...panel, series: [{ ...series, points }], overlays: [line, ...panel.overlays], rules };
  const done = withTicks(colorSeries({ ...plot, panels: [layered] }, words));
  const reached = shares[last]?.value;
  if (reached === undefined) return done;
  const all = whole - shown > whole * 1e-9 ? undefined : plot.slots.length;
  return withCaption(done, t.vitalFew(last + 1, all, formatCell(reached, SHARE, locale)));
}

export const pareto: Kind = {
  order: "rows",
  read(data) {
    const at = data.columns.findIndex(({ name }) => name === data.chart.y[0]);
    return { ...data, rows: data.rows.toSorted((a, b) => Number(b[at]) - Number(a[at])) };
  },
  finish,
  draw: bar.draw,
  height: ({ slots }) => (slots.length > 5 ? 270 : undefined),
};
