import { sum } from "@/lib/base/lists";
import { columnWidths, type Grid, isShort, shadeColor, splitWide } from "@/lib/export/report/grid";
import { arrow } from "@/lib/export/report/look";
import type { Prose, Run } from "@/lib/export/report/prose";
import {
  cardsOf,
  type FiguresPart,
  gathered,
  type Part,
  type Report,
  type ResultPart,
  word,
} from "@/lib/export/report/report";
import { ownNotes } from "@/lib/present/shared-notes";
import { sparkline } from "@/lib/present/sparkline";
import { REPORT_STYLE } from "./report-style";

/** The ems that fit across a printed page, in a table's usual type and in its small one. */
const ROOM = { usual: 54, small: 66 };

type Html = { markup: string };
type Piece = Html | Piece[] | string | false | undefined;

function markupOf(piece: Piece): string {
  if (!piece) return "";
  if (typeof piece === "string") return piece.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
  return Array.isArray(piece) ? piece.map(markupOf).join("") : piece.markup;
}

/** Escapes every string put into it, so that no text of a user's can be taken for markup. */
function html(fixed: TemplateStringsArray, ...pieces: Piece[]): Html {
  return { markup: String.raw({ raw: fixed }, ...pieces.map(markupOf)) };
}

const notesHtml = (notes: string[]): Piece => notes.map((note) => html`<p class="note">${note}</p>`);

function gridHtml(whole: Grid): Piece {
  const small = sum(columnWidths(whole)) > ROOM.usual && html` class="small"`;
  return splitWide(whole, ROOM.small).map(({ head, numeric, rows }) => {
    const align = (at: number): Piece => numeric[at] && html` class="number"`;
    const shaded = (shade: number | null = null): Piece =>
      shade !== null && html` style="background:#${shadeColor(shade)}"`;
    const body = rows.map(
      ({ cells, strong, shades }) =>
        html`<tr${strong && html` class="total"`}>${cells.map((text, at) => html`<td${align(at)}${shaded(shades?.[at])}>${text}</td>`)}</tr>`,
    );
    return html`<div class="scroll" tabindex="0"><table${small}><thead><tr>${head.map((text, at) => html`<th${align(at)}>${text}</th>`)}</tr></thead><tbody>${body}</tbody></table></div>`;
  });
}

function runHtml({ text, ...looks }: Run): Piece {
  const names = Object.keys(looks).join(" ");
  return names ? html`<span class="${names}">${text}</span>` : text;
}

function proseHtml(prose: Prose): Piece {
  return prose.map((block) => {
    if ("head" in block) return gridHtml(block);
    const { runs, heading, depth, number } = block;
    if (depth === undefined) return html`<p${heading && html` class="bold"`}>${runs.map(runHtml)}</p>`;
    return html`<p class="item" style="margin-left:${String(1.5 * (depth + 1))}em;list-style-type:'${number ? `${number}.` : "•"} '">${runs.map(runHtml)}</p>`;
  });
}

function marksHtml(notes: string[], report: Report): Piece {
  const { marks } = ownNotes(notes, report);
  return marks.length > 0 && html` <sup>${marks.join(", ")}</sup>`;
}

function figuresHtml(parts: FiguresPart[], report: Report): Html {
  const [only] = parts.length === 1 ? parts : [];
  const cards = cardsOf(parts).map(({ label, value, change, sign, points, takeaway }, at) => {
    const path = sparkline(points ?? []);
    return html`<div><dt>${label}${!only && marksHtml(parts[at]?.notes ?? [], report)}</dt><dd class="value">${value}</dd>
${[change && arrow(sign) + change, takeaway].map((text) => text && html`<dd>${text}</dd>`)}
${path && html`<dd><svg aria-hidden="true" viewBox="0 0 100 100" preserveAspectRatio="none"><path d="${path}"/></svg></dd>`}</div>`;
  });
  const notes = parts.flatMap(({ title, notes }) =>
    ownNotes(notes, report).own.map((note) => (only ? note : `${title} — ${note}`)),
  );
  return html`<section class="lead">${only && html`<h2>${only.title}${marksHtml(only.notes, report)}</h2>${only.lead.map((text) => html`<p>${text}</p>`)}`}
<dl>${cards}</dl>${notesHtml([...(only?.basis ?? []), ...notes])}${parts.map(sqlHtml)}</section>`;
}

function sqlHtml({ result }: FiguresPart | ResultPart): Piece {
  return result.sql && html`<details><summary>SQL</summary><pre>${result.sql}</pre></details>`;
}

function resultHtml(part: ResultPart, report: Report, svg?: string): Html {
  const { title, notes, table, cut, addsToChart } = part;
  const [lead = title, ...findings] = part.lead;
  return html`<section>
<div class="lead"><h2>${title}${marksHtml(notes, report)}</h2>${part.lead.length > 0 && html`<p>${lead}</p>`}
${proseHtml(findings.map((text) => ({ runs: [{ text }], depth: 0 })))}
${svg && html`<img alt="${lead}" src="data:image/svg+xml,${encodeURIComponent(svg)}">`}</div>
<div class="${svg && !addsToChart ? "screen" : isShort(table) && "lead"}">${table.rows.length > 0 && gridHtml(table)}${cut && notesHtml([cut])}</div>
${notesHtml([...part.basis, ...ownNotes(notes, report).own])}${sqlHtml(part)}
</section>`;
}

/** One page that needs nothing else: no script, font or request. `charts` are the pictures of its parts. */
export function reportHtml(report: Report, charts: Map<Part, string | undefined>): string {
  const { title, locale, facts, common, numbered } = report;
  const body = gathered(report.parts).map((part) => {
    if (Array.isArray(part)) return figuresHtml(part, report);
    if (part.kind === "result") return resultHtml(part, report, charts.get(part));
    if (part.kind === "heading") return html`<h2 class="part">${part.title}</h2>`;
    return html`<section>${part.title && html`<h2>${part.title}</h2>`}${proseHtml(part.prose)}</section>`;
  });
  const shared = [...common, ...numbered.map((note, at) => `${at + 1}. ${note}`)];
  return html`<!doctype html>
<html lang="${locale === "zh" ? "zh-CN" : "en"}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${{ markup: REPORT_STYLE }}</style>
</head>
<body><main><h1>${title}</h1>${notesHtml(facts)}
${body}
${shared.length > 0 && html`<section class="lead"><h2>${word("notes", locale)}</h2>${notesHtml(shared)}</section>`}
</main></body>
</html>
`.markup;
}
