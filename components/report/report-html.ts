import { textIn } from "@/components/ui/locale";
import type { Locale } from "@/lib/present/locale";
import { firstSort, sortRows } from "@/lib/present/sort-rows";
import type { Result, ResultColumn } from "@/lib/results/result";
import { heading, isFigures, isQuantity } from "../result/cells";
import { cellTexts } from "../result/table/cell-texts";
import { resultText } from "../result/text";
import { REPORT_STYLE } from "./report-style";
import { reportText } from "./text";

const MOST_ROWS = 50;
/** More columns than this are printed in small type. */
const MOST_ROOMY_COLUMNS = 8;

export type ReportItem = { heading?: string; text?: string; result?: Result };
export type Report<Item = ReportItem> = { title: string; locale: Locale; items: Item[] };
type DrawnItem = ReportItem & { svg?: string };

type Html = { markup: string };
type Part = Html | Html[] | string | false | undefined;

function markupOf(part: Part): string {
  if (!part) return "";
  if (typeof part === "string") return part.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
  return Array.isArray(part) ? part.map(markupOf).join("") : part.markup;
}

/** Escapes every string put into it, so that no text of a user's can be taken for markup. */
function html(fixed: TemplateStringsArray, ...parts: Part[]): Html {
  return { markup: String.raw({ raw: fixed }, ...parts.map(markupOf)) };
}

function rowsHtml(result: Result, locale: Locale): Html {
  const { columns, rowCount } = result;
  const sort = firstSort(result);
  const rows = sort ? sortRows(result.rows, columns, sort, locale) : result.rows;
  const texts = cellTexts(columns, rows.slice(0, MOST_ROWS), locale);
  if (isFigures(result)) {
    return html`<dl>${columns.map((column, at) => html`<div><dt>${heading(column)}</dt><dd>${texts[0]?.[at]}</dd></div>`)}</dl>`;
  }
  const align = (column: ResultColumn): Part => isQuantity(column) && html` class="number"`;
  const head = columns.map((column) => html`<th${align(column)}>${heading(column)}</th>`);
  const body = texts.map(
    (row) => html`<tr>${columns.map((column, at) => html`<td${align(column)}>${row[at]}</td>`)}</tr>`,
  );
  const wide = columns.length > MOST_ROOMY_COLUMNS && html` class="wide"`;
  const cut = rowCount > body.length && textIn(reportText, locale).firstRows(body.length, rowCount);
  return html`<div class="scroll" tabindex="0"><table${wide}><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>
${cut && html`<p class="note">${cut}</p>`}`;
}

function itemHtml({ heading: title, text, result, svg }: DrawnItem, locale: Locale): Html {
  const notes = result?.notes.map(({ message }) => message) ?? [];
  if (result?.stale) notes.push(textIn(resultText, locale).stale);
  return html`<section>
<div class="lead">${title && html`<h2>${title}</h2>`}${result && html`<p>${result.summary}</p>`}
${notes.map((note) => html`<p class="note">${note}</p>`)}
${svg && html`<img alt="${result?.summary}" src="data:image/svg+xml,${encodeURIComponent(svg)}">`}</div>
${result && result.rowCount > 0 && rowsHtml(result, locale)}
${text && html`<p>${text}</p>`}
${result?.sql && html`<details><summary>SQL</summary><pre>${result.sql}</pre></details>`}
</section>`;
}

/** One page that needs nothing else: no script, font or request. */
export function reportHtml({ title, locale, items }: Report<DrawnItem>, now: Date): string {
  const made = textIn(reportText, locale).made(now.toLocaleString(locale, { dateStyle: "long", timeStyle: "short" }));
  return html`<!doctype html>
<html lang="${locale === "zh" ? "zh-CN" : "en"}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${{ markup: REPORT_STYLE }}</style>
</head>
<body><main><h1>${title}</h1><p class="note">${made}</p>
${items.map((item) => itemHtml(item, locale))}
</main></body>
</html>
`.markup;
}
