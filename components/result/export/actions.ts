import { parse } from "content-disposition";
import { api, request } from "@/components/ui/api";
import { textIn } from "@/components/ui/locale";
import type { Cell } from "@/lib/engines/engine";
import { headingLine, rowLines } from "@/lib/export/delimited";
import { readFilters } from "@/lib/plan/reading";
import { argumentsOf } from "@/lib/present/drill-calls";
import type { Locale } from "@/lib/present/locale";
import type { Sort } from "@/lib/present/sort-rows";
import { withTotals } from "@/lib/present/subtotals";
import { exactRows, PAGE_ROWS, type Result } from "@/lib/results/result";
import type { PictureHeading } from "../../chart/picture";
import { saveFile } from "../../report/save-file";
import { heading } from "../cells";
import { fetchOutline } from "../edit/use-outline";
import { type Page, rowsPath } from "../table/use-page";
import { resultText } from "../text";

/** Through a blob, which browsers keep on disk when it is large: a link would fail without a word. */
export async function saveRows({ id }: Result, format: "csv" | "xlsx", locale: Locale, sort?: Sort): Promise<void> {
  const order = sort && { sort: sort.column, desc: String(sort.desc) };
  const response = await request(`/api/results/${id}/export?${new URLSearchParams({ format, ...order })}`);
  const t = textIn(resultText, locale);
  const file = await response.blob().catch((cause) => {
    throw new Error(format === "csv" ? t.brokeOff : t.xlsxBrokeOff, { cause });
  });
  saveFile(file, parse(response.headers.get("content-disposition") ?? "").parameters.filename ?? `askframe.${format}`);
}

/** What the chart shows, and every filter that holds for it, the dataset's own included. */
async function pictureHeading(result: Result, locale: Locale): Promise<PictureHeading> {
  const { chart, plan, call } = result;
  const { columns } = result.chartData ?? result;
  const headings = (names: (string | undefined)[]): string[] =>
    names.flatMap((name) => columns.filter((column) => column.name === name).map(heading));
  const layered = chart?.layers?.map((layer) => (layer.mark === "rule" ? undefined : layer.y)) ?? [];
  const spread = chart?.kind === "box" ? columns.find(({ name }) => name === chart.y[0])?.source : undefined;
  const measures = spread ? [spread] : headings([...(chart?.y ?? []), ...layered]);
  const title = textIn(resultText, locale).chartTitle(measures, headings([chart?.x, chart?.color, chart?.facet]));
  if (result.population) return { title, filters: result.population };
  const { table, filters = [], allRows } = plan && !result.settled ? plan : argumentsOf(result);
  const { reach: scope } = await fetchOutline(result.datasetId, { tool: call.tool, table, plan });
  // A filter on a column takes the place of the dataset's own filter on it.
  const replaced = filters.filter(({ key, narrows }) => !key && !narrows).map(({ column }) => column);
  const defaults = allRows ? [] : scope.defaultFilters.filter(({ column }) => !replaced.includes(column));
  return {
    title,
    filters: [defaults, filters]
      .map((some) => readFilters(some, scope.columns)[locale])
      .filter(Boolean)
      .join(" · "),
  };
}

export async function saveChart(result: Result, format: "png" | "svg", locale: Locale): Promise<void> {
  const { chartSvg, toPng } = await import("../../chart/picture");
  const svg = await chartSvg(result, locale, await pictureHeading(result, locale));
  if (!svg) return;
  const file = format === "png" ? await toPng(svg) : new Blob([svg], { type: "image/svg+xml" });
  saveFile(file, `chart-${result.id.slice(0, 6)}.${format}`);
}

/** In the order shown, tab-separated and unrounded, so that it pastes into a spreadsheet as cells. */
export async function tableText(result: Result, { held, sort }: Page, locale: Locale): Promise<string> {
  const named = result.columns.map((column) => ({ ...column, name: heading(column) }));
  // Neither the first rows of a sort nor those of very long texts are among those that came with a long result.
  const wanted = sort ? result.rowCount : Math.min(result.rowCount, result.stale ? 0 : PAGE_ROWS);
  const lacking = exactRows(result).length < wanted;
  const { rows } = lacking ? await api<{ rows: Cell[][] }>(rowsPath(result, 0, PAGE_ROWS, sort)) : { rows: held };
  const t = textIn(resultText, locale);
  const { rows: grouped, totals } = withTotals(result, { total: t.total, subtotal: t.subtotalWord });
  return (
    headingLine(named, "\t") +
    rowLines(named, [...((!sort && !lacking && grouped) || rows), ...(totals ? [totals] : [])], "\t")
  );
}
