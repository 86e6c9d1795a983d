import { heading } from "@/lib/present/cell-texts";
import { formatCell } from "@/lib/present/format";
import type { Locale } from "@/lib/present/locale";
import { msg, render } from "@/lib/present/messages";
import type { ReportWord } from "@/lib/present/messages/export";
import type { SharedNotes } from "@/lib/present/shared-notes";
import type { Result } from "@/lib/results/result";
import type { Grid } from "./grid";
import type { Prose } from "./prose";

export type Figure = { label: string; value: string; change?: string; sign?: number; points?: (number | null)[] };

/** `lead` is a sentence, and after it any findings. `basis` says which rows they are about. */
type Computed = { title: string; lead: string[]; basis: string[]; notes: string[]; result: Result };
export type FiguresPart = Computed & { kind: "figures"; figures: Figure[] };
/** `table` has its first rows; `cut` says so where there are more. */
export type ResultPart = Computed & { kind: "result"; table: Grid; cut?: string; addsToChart: boolean };
export type TextPart = { kind: "text"; title: string; prose: Prose };
export type Part = { kind: "heading"; title: string } | TextPart | FiguresPart | ResultPart;

/** A board or a chat as a document, in finished words. Every format is written from this. */
export type Report = SharedNotes & {
  title: string;
  locale: Locale;
  /** The filter and the data's date. */
  facts: string[];
  parts: Part[];
};

export function word(name: ReportWord, locale: Locale): string {
  return render(msg("report-word", { word: name }), locale);
}

export function figuresOf({ columns, rows: [row = []] }: Result, locale: Locale): Figure[] {
  return columns.map((column, at) => ({ label: heading(column), value: formatCell(row[at] ?? null, column, locale) }));
}

/** The parts, with each run of figures as one list. */
export function gathered(parts: Part[]): (Exclude<Part, FiguresPart> | FiguresPart[])[] {
  const all: ReturnType<typeof gathered> = [];
  for (const part of parts) {
    const last = all.at(-1);
    if (part.kind !== "figures") all.push(part);
    // Several figures under one title are a part of their own.
    else if (Array.isArray(last) && [...last, part].every(({ figures }) => figures.length === 1)) last.push(part);
    else all.push([part]);
  }
  return all;
}

export type Card = Figure & { takeaway?: string };

/** Figures that stand together go by their tiles' titles, and those of one tile by their own names. */
export function cardsOf(parts: FiguresPart[]): Card[] {
  return parts.flatMap(({ title, lead, figures }) =>
    parts.length > 1 ? figures.map((figure) => ({ ...figure, label: title, takeaway: lead.join(" ") })) : figures,
  );
}
