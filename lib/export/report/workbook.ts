import type { User } from "@/lib/accounts/access";
import { heading } from "@/lib/present/cell-texts";
import { msg, render } from "@/lib/present/messages";
import { withTotals } from "@/lib/present/subtotals";
import { requireResult } from "@/lib/results/repository";
import { exactRows } from "@/lib/results/result";
import { allRows } from "@/lib/results/rows";
import { MOST_SHEET_ROWS, workbookResponse } from "../xlsx";
import type { Line, Sheet } from "../xlsx-sheet";
import { type Prose, plainText } from "./prose";
import { type FiguresPart, type Report, type ResultPart, word } from "./report";

const MOST_NAME_LETTERS = 31;
const GAP: Line = { text: "" };
const quiet = (text: string): Line => ({ text, style: "quiet" });

/** A line of text does not wrap, and a long one would shrink the printed page. */
const sentencesIn = (text: string): string[] => text.split(/(?<=[\d%)a-z]\.) (?=[A-Z\d])|(?<=。)(?=.)/);

/** A name that Excel accepts, and that no other sheet has in any case. It keeps "History" for itself. */
function sheetName(title: string, taken: Sheet[]): string {
  const base = title.replace(/[\p{C}\\/?*:[\]\s]+/gu, " ");
  for (let number = 1; ; number++) {
    const end = number > 1 ? ` (${number})` : "";
    const name = base.slice(0, MOST_NAME_LETTERS - end.length).replace(/^[ ']+|[ '\p{Cs}]+$/gu, "") + end;
    if (!["", "history", ...taken.map((sheet) => sheet.name.toLowerCase())].includes(name.toLowerCase()))
      return name.trim();
  }
}

function proseLines(prose: Prose): Line[] {
  return prose.flatMap((block): Line[] => {
    if ("head" in block)
      return [block.head, ...block.rows.map(({ cells }) => cells)].map((cells) => ({ text: cells.join(" · ") }));
    const mark =
      block.depth === undefined ? "" : "  ".repeat(block.depth) + (block.number ? `${block.number}. ` : "• ");
    return (mark + plainText(block.runs))
      .split("\n")
      .map((text) => ({ text, style: block.heading ? "heading" : undefined }));
  });
}

async function sheetOf(
  part: ResultPart | FiguresPart,
  report: Report,
  user: User,
  signal: AbortSignal,
): Promise<Omit<Sheet, "name">> {
  const { id, columns, rows, rowCount, stale } = part.result;
  const changes =
    part.kind === "figures" ? part.figures.flatMap(({ label, change }) => (change ? `${label} · ${change}` : [])) : [];
  const above = [
    { text: part.title, style: "title" as const },
    ...[...part.lead.flatMap(sentencesIn), ...changes].map((text) => ({ text })),
    ...[...report.facts, ...part.basis, ...part.notes].map(quiet),
  ];
  const more = rowCount > exactRows(part.result).length;
  const stored = more && !stale && rowCount + above.length + 2 < MOST_SHEET_ROWS && (await requireResult(user, id));
  if (more && !stored)
    above.push(quiet(render(msg("report-first-rows", { shown: rows.length, rows: rowCount }), report.locale)));
  const words = { total: word("total", report.locale), subtotal: word("subtotal", report.locale) };
  const { rows: grouped = rows, ...sums } = withTotals(part.result, words);
  return {
    above: [...above, GAP],
    columns: columns.map((column) => ({ ...column, name: heading(column) })),
    batches: stored ? allRows(stored.result, stored.dataset, signal) : [grouped],
    ...sums,
  };
}

/** A sheet for each result, with all its rows, after one that holds the texts and links to the others. */
export async function reportWorkbook(report: Report, user: User, signal: AbortSignal): Promise<Response> {
  const overview: Line[] = [{ text: report.title, style: "title" }, ...report.facts.map(quiet), GAP];
  const sheets: Sheet[] = [{ name: word("overview", report.locale), above: overview, columns: [], batches: [] }];
  for (const part of report.parts) {
    if ("result" in part) {
      const name = sheetName(part.title, sheets);
      sheets.push({ name, ...(await sheetOf(part, report, user, signal)) });
      overview.push({ text: part.title, style: "link", link: name });
      continue;
    }
    if (overview.at(-1) !== GAP) overview.push(GAP);
    if (part.title) overview.push({ text: part.title, style: "heading" });
    if (part.kind === "text") overview.push(...proseLines(part.prose), GAP);
  }
  return workbookResponse(report.title, sheets);
}
