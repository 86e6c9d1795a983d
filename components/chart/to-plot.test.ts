import { expect, test } from "vitest";
import { textIn } from "@/components/ui/locale";
import { fitText, textWidth } from "./labels";
import { loadMap } from "./maps/load-map";
import { roundTicks, tickFormat } from "./scale";
import { chartText } from "./text";
import { toPlot } from "./to-plot";

const NAME = { name: "x", type: "text" };
const MONTH = { name: "x", type: "date", grain: "month" };
const SUM = { name: "y", type: "number", fn: "sum" };
const GROUP = { name: "c", type: "text" };

function plotOf(chart, columns, rows, kind = undefined) {
  const result = { chart: { x: "x", y: ["y"], ...chart }, columns, rows };
  return toPlot(result, { t: textIn(chartText, "en"), locale: "en" }, kind);
}
const valuesOf = ({ points }) => points.map((point) => point?.value);
const labelsOf = (items) => items.map(({ label }) => label);

test("a month with no row keeps its place, and a blank date is said to be left out", () => {
  const plot = plotOf(
    { kind: "line" },
    [MONTH, SUM],
    [
      ["2024-02-01", 2],
      ["2023-11-01", 1],
      [null, 9],
    ],
  );
  expect(labelsOf(plot.slots)).toEqual(["Nov 2023", "Dec 2023", "Jan 2024", "Feb 2024"]);
  expect(valuesOf(plot.panels[0].series[0])).toEqual([1, undefined, undefined, 2]);
  expect(plot.captions).toEqual(["Rows with a blank x are not drawn."]);
});

test("an empty bin keeps its place, and blanks are a bar of their own", () => {
  const bins = { name: "x", type: "number", binWidth: 0.1 };
  const plot = plotOf(
    { kind: "histogram" },
    [bins, SUM],
    [
      [0.1, 1],
      [0.2, 2],
      [0.4, 4],
      [null, 5],
    ],
  );
  expect(valuesOf(plot.panels[0].series[0])).toEqual([1, 2, undefined, 4, 5]);
});

test("ranked periods keep their order, and two rows of one name keep their bars", () => {
  const ranked = plotOf(
    { kind: "bar" },
    [MONTH, SUM],
    [
      ["2024-05-01", 9],
      ["2024-01-01", 3],
    ],
  );
  expect(labelsOf(ranked.slots)).toEqual(["May 2024", "Jan 2024"]);
  expect(
    valuesOf(
      plotOf(
        { kind: "bar" },
        [NAME, SUM],
        [
          ["Li", 9],
          ["Li", 3],
        ],
      ).panels[0].series[0],
    ),
  ).toEqual([9, 3]);
});

test("series past the palette become Other in a stack, and are said to be left out of lines", () => {
  const rows = Array.from({ length: 11 }, (_, at) => ["a", `s${at}`, at + 1]);
  const stack = plotOf({ kind: "bar", color: "c", stacked: true }, [NAME, GROUP, SUM], rows);
  expect(stack.panels[0].series.flatMap(valuesOf)).toEqual([4, 5, 6, 7, 8, 9, 10, 11, 1 + 2 + 3]);
  expect(stack.panels[0].ticks.at(-1)).toBeGreaterThanOrEqual(66);
  const lines = plotOf({ kind: "line", color: "c" }, [NAME, GROUP, SUM], rows);
  expect(lines.captions).toEqual(["The chart shows the 8 largest of 11 series."]);
});

test("measures of unlike size get their own panels, and facets share one axis", () => {
  const columns = [NAME, SUM, { ...SUM, name: "near" }, { ...SUM, name: "tiny" }];
  const { panels } = plotOf({ kind: "bar", y: ["y", "near", "tiny"] }, columns, [["a", 900, 700, 3]]);
  expect(panels.map(({ series }) => labelsOf(series))).toEqual([["y", "near"], ["tiny"]]);
  const facets = plotOf(
    { kind: "bar", facet: "c" },
    [NAME, GROUP, SUM],
    [
      ["a", "p", 100],
      ["a", "q", -20],
    ],
  ).panels;
  expect(facets[0].ticks).toEqual(facets[1].ticks);
});

test("a waterfall's steps lead from one total to the other", () => {
  const totals = { start: { label: "2023", value: 100 }, end: { label: "2024", value: 80 } };
  const plot = plotOf(
    { kind: "waterfall", totals },
    [NAME, SUM],
    [
      ["a", 30],
      ["b", -50],
    ],
  );
  expect(plot.panels[0].series[0].points.map(({ range, value }) => range ?? value)).toEqual([
    100,
    [100, 130],
    [130, 80],
    80,
  ]);
});

const rowsOf = (values) => Object.entries(values);
const firstSeries = (plot) => plot.panels[0].series[0];

test("a bridge's own rows may be its levels, and with none it ends in its sum", () => {
  const ends = (plot) => firstSeries(plot).points.map(({ range, value }) => range ?? value);
  const rows = rowsOf({ books: 100, fees: -5, bank: 95 });
  expect(ends(plotOf({ kind: "waterfall", levels: [0, 2] }, [NAME, SUM], rows))).toEqual([100, [100, 95], 95]);
  const figures = plotOf({ kind: "waterfall", x: undefined, y: ["y", "z"] }, [SUM, { ...SUM, name: "z" }], [[8, -3]]);
  expect([labelsOf(figures.slots), ends(figures)]).toEqual([
    ["y", "z", "Total"],
    [[0, 8], [8, 5], 5],
  ]);
});

test("the shares of a ranking are of all groups, in a pie and a Pareto chart", () => {
  const [columns, rows] = [[NAME, { ...SUM, whole: 200 }], rowsOf({ b: 60, a: 110 })];
  expect(valuesOf(firstSeries(plotOf({ kind: "pie" }, columns, rows)))).toEqual([60, 110, 30]);
  const { panels, captions } = plotOf({ kind: "pareto" }, columns, rows);
  expect(valuesOf(panels[0].overlays[0])).toEqual([0.55, 0.85]);
  expect([panels[0].right.ticks.at(-1), captions]).toEqual([1, ["The largest 2 make up 85% of the total."]]);
});

test("a 100% stack is shares of each bar, and an axis reaches its targets", () => {
  const rows = [
    ["a", "p", 1],
    ["a", "q", 3],
    ["b", "p", 5],
  ];
  const [panel] = plotOf({ kind: "bar", color: "c", stacked: true, percent: true }, [NAME, GROUP, SUM], rows).panels;
  expect([panel.series.map(valuesOf), panel.ticks.at(-1)]).toEqual([
    [
      [0.25, 1],
      [0.75, undefined],
    ],
    1,
  ]);
  for (const layer of [
    { mark: "target", y: "goal" },
    { mark: "rule", value: 500 },
  ]) {
    const aimed = plotOf({ kind: "bar", layers: [layer] }, [NAME, SUM, { ...SUM, name: "goal" }], [["a", 3, 500]]);
    expect(aimed.panels[0].ticks.at(-1)).toBe(500);
  }
});

test("a map adds up a place's two spellings, and lists what it can't place or add", async () => {
  const rows = rowsOf({ USA: 5, Singapore: 2, "United States": 1, Atlantis: 9 });
  const chart = { kind: "map", map: "world", x: "x", y: ["y"] };
  const kind = await loadMap({ chart, columns: [NAME, SUM], rows });
  const sums = plotOf(chart, [NAME, SUM], rows, kind);
  expect([valuesOf(firstSeries(sums)), sums.captions]).toEqual([
    [6, 2, undefined, undefined],
    ["Not on the map: Atlantis (9)."],
  ]);
  expect(plotOf(chart, [NAME, { ...SUM, fn: "avg" }], rows, kind).captions).toEqual([
    "Not on the map: USA (5); United States (1); Atlantis (9).",
  ]);
});

test("dots coloured by a number get a few shades, and none is dropped", () => {
  const rows = Array.from({ length: 100 }, (_, at) => [at, at + 0.5, at]);
  const number = (name) => ({ name, type: "number" });
  const plot = plotOf({ kind: "scatter", color: "c" }, ["x", "c", "y"].map(number), rows);
  expect(plot.legend.length).toBeLessThanOrEqual(8);
  expect(plot.panels[0].series.flatMap(valuesOf).filter((value) => value !== undefined)).toHaveLength(100);
});

test.each([
  [0, 0, false],
  [5, 5, true],
  [-3, -3, false],
  [-0.02, 0.07, false],
  [0, 2, true],
  [1e15, 1e15 + 4096, true],
])("ticks from %d to %d take in both ends", (low, high, whole) => {
  const ticks = roundTicks(low, high, 5, whole);
  expect([ticks[0] <= low, ticks.at(-1) >= high, new Set(ticks).size]).toEqual([true, true, ticks.length]);
  expect(ticks.length).toBeGreaterThan(1);
});

test("an axis writes money, percentages, years and Chinese as people do", () => {
  const written = (ticks, column, locale = "en") => ticks.map(tickFormat(ticks, { ...SUM, ...column }, locale));
  expect(written([-5000, 0, 1_250_000], { format: { style: "currency", symbol: "$" } })).toEqual([
    "-$5K",
    "$0",
    "$1.25M",
  ]);
  expect(written([0.005, 0.1], { format: { style: "percent" } })).toEqual(["0.5%", "10%"]);
  expect(written([2020, 2025], { name: "Year", fn: undefined })).toEqual(["2020", "2025"]);
  expect(written([50_000], { format: { style: "currency", symbol: "元" } }, "zh")).toEqual(["5万元"]);
});

test("a long label is cut in the middle, to its room", () => {
  const cut = fitText("上海市浦东新区科技发展有限公司第3分公司", 110);
  expect([cut.startsWith("上海"), cut.endsWith("公司"), textWidth(cut) <= 110]).toEqual([true, true, true]);
});
