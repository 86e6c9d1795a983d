import type { ChartRunOptions } from "docx/charts";
import { unzipSync, zipSync } from "fflate";
import PptxGenJS from "pptxgenjs";
import { chunks, sum, unique } from "@/lib/base/lists";
import { type NativeChart, nativeChart } from "../charts/native";
import { rewrite } from "../charts/retouch";
import { columnWidths } from "../grid";
import { INK, LANGUAGES } from "../look";
import { type Paragraph, plainText } from "../prose";
import { cardsOf, type FiguresPart, gathered, type Report, type ResultPart, type TextPart, word } from "../report";
import { putCharts } from "./chart-parts";
import { addCards } from "./figures";
import {
  addCover,
  addPage,
  type Box,
  bodyOf,
  defineMasters,
  heightOf,
  type Page,
  type Slide,
  sizeToFit,
  WIDTH,
} from "./frame";
import { addTable, fitWhole, paginate } from "./tables";

const MOST_CARDS = 8;
const FEW_ROWS = 8;
const CHART_SIZE = 12;
const GUTTER = 0.4;
const PARAGRAPH_GAP = 10;

type Deck = { pptx: PptxGenJS; report: Report; charts: ChartRunOptions[]; section?: string };

/** A slide may be shown alone, so it repeats every note but those on the cover. */
function pageOf({ report, section }: Deck, title: string, notes: string[], lead?: string): Page {
  return {
    title: title || section || report.title,
    section,
    lead,
    notes: unique(notes).filter((note) => !report.common.includes(note)),
  };
}

function addPages<Item>(
  { pptx, report }: Deck,
  page: Page,
  items: Item[],
  fill: (slide: Slide, item: Item) => void,
): void {
  for (const [at, item] of items.entries()) {
    const title = items.length > 1 ? `${page.title} (${at + 1}/${items.length})` : page.title;
    fill(addPage(pptx, report, { ...page, title }), item);
  }
}

function addChart(deck: Deck, slide: Slide, { panels, across }: NativeChart, box: Box, altText: string): void {
  const [w, h] = [(box.w + GUTTER) / across, box.h / Math.ceil(panels.length / across)];
  for (const [at, panel] of panels.entries()) {
    const place = { x: box.x + (at % across) * w, y: box.y + Math.floor(at / across) * h, w: w - GUTTER, h };
    slide.addChart("bar", [{ name: "", labels: [""], values: [0] }], { ...place, altText });
    deck.charts.push(panel);
  }
}

function addParagraphs(slide: Slide, report: Report, paragraphs: Paragraph[], box: Box, size: number): void {
  const runs = paragraphs.flatMap(({ runs, heading, depth, number }) =>
    runs.map(
      ({ text, bold, italic, strike, code }, at): PptxGenJS.TextProps => ({
        text: text.replaceAll("\n", " "),
        options: {
          bold: bold || heading,
          italic,
          strike,
          fontFace: code ? "Consolas" : undefined,
          lang: LANGUAGES[report.locale],
          breakLine: at === runs.length - 1,
          ...(at === 0 && { paraSpaceAfter: PARAGRAPH_GAP }),
          ...(at === 0 &&
            depth !== undefined && {
              indentLevel: depth,
              bullet: number ? { type: "number", numberStartAt: number, indent: 24 } : { indent: 18 },
            }),
        },
      }),
    ),
  );
  slide.addText(runs, { ...box, fontSize: size, color: INK, margin: 0, valign: "top" });
}

/** Text that is longer than a slide goes on to the next. */
function addText(deck: Deck, { title, prose }: Omit<TextPart, "kind">, notes: string[] = []): void {
  const page = pageOf(deck, title, notes);
  const body = bodyOf(page);
  const tall = (paragraphs: Paragraph[], size: number): number =>
    heightOf(
      paragraphs.map(({ runs }) => plainText(runs)),
      size,
      body.w - 0.5,
    ) +
    (paragraphs.length * PARAGRAPH_GAP) / 72;
  const slides: (Paragraph[] | ReturnType<typeof paginate>[number])[] = [];
  for (const block of prose) {
    const last = slides.at(-1);
    if ("head" in block) slides.push(...paginate(block, body));
    else if (Array.isArray(last) && tall([...last, block], 16) <= body.h) last.push(block);
    else slides.push([block]);
  }
  addPages(deck, page, slides, (slide, content) => {
    if (!Array.isArray(content)) return addTable(slide, deck.report, content, body);
    const size = [20, 18, 16, 14, 12, 10].find((each) => tall(content, each) <= body.h) ?? 8;
    addParagraphs(slide, deck.report, content, body, size);
  });
}

function addFigures(deck: Deck, parts: FiguresPart[]): void {
  const [only] = parts.length === 1 ? parts : [];
  const title = only?.title ?? deck.section ?? word("figures", deck.report.locale);
  // Where several tiles share a slide, a note says whose it is.
  const notes = unique(parts.flatMap((part) => part.notes))
    .filter((note) => !deck.report.common.includes(note))
    .map((note) => {
      const holders = parts.filter((part) => part.notes.includes(note));
      return holders.length === parts.length ? note : `${holders.map((part) => part.title).join(", ")} — ${note}`;
    });
  const lead = only?.lead.join(" ");
  const page = pageOf(deck, title, [...(only?.basis ?? []), ...notes], lead);
  const cards = cardsOf(parts);
  const even = Math.ceil(cards.length / Math.ceil(cards.length / MOST_CARDS));
  addPages(deck, page, chunks(cards, even), (slide, some) => addCards(slide, deck.report, some, bodyOf(page)));
}

function addResult(
  deck: Deck,
  { title, lead: [lead, ...findings], basis, notes: warnings, result, table, cut, addsToChart: wanted }: ResultPart,
): void {
  const notes = [...basis, ...warnings];
  const { report } = deck;
  const bullets = findings.map((text) => ({ runs: [{ text }], depth: 0 }));
  const widthAt = (size: number): number => Math.max(3.6, (sum(columnWidths(table)) * size) / 72 + 0.01);
  // A chart of a few bars can spare half of the slide.
  const sizes = table.rows.length <= FEW_ROWS ? [14, 13, 12] : [14];
  const tableWidth = sizes.map(widthAt).find((width) => width <= WIDTH * (sizes[1] ? 0.54 : 0.48)) ?? 0;

  const side = findings.length > 0 ? WIDTH * 0.36 : wanted ? tableWidth : 0;
  const chartWidth = WIDTH - (side && side + GUTTER);
  const chart = nativeChart(result, report.locale, { size: CHART_SIZE, room: (chartWidth * 72) / CHART_SIZE });
  if (chart) {
    const page = pageOf(deck, title, [...notes, ...chart.captions], lead);
    const body = bodyOf(page);
    const slide = addPage(deck.pptx, report, page);
    const beside = { x: body.x + WIDTH - side, y: body.y + 0.15, w: side, h: body.h - 0.2 };
    const piece = side && findings.length === 0 ? fitWhole(table, beside) : undefined;
    addChart(deck, slide, chart, { ...body, w: piece || findings.length > 0 ? chartWidth : WIDTH }, lead ?? title);
    if (piece) addTable(slide, report, piece, beside);
    if (findings.length > 0)
      addParagraphs(
        slide,
        report,
        bullets,
        beside,
        sizeToFit(findings, { w: side - 0.3, h: beside.h - findings.length * 0.14 }, 14),
      );
    // The sentence has told what a statistical table would.
    if (piece || !wanted || !result.plan || result.chartData || result.chart?.kind === "box") return;
  } else if (findings.length > 0) {
    addText(deck, { title, prose: [{ runs: [{ text: lead ?? "" }] }, ...bullets] }, notes);
    if (result.leads) return;
  }
  const page = pageOf(deck, title, [...notes, ...(cut ? [cut] : [])], chart || findings.length > 0 ? undefined : lead);
  const body = bodyOf(page);
  addPages(
    deck,
    page,
    paginate(table, body),
    (slide, piece) => piece.grid.rows.length > 0 && addTable(slide, report, piece, body),
  );
}

/** A cover, then a slide for each chart, table or text and for each run of figures. A heading stands over its slides. */
export async function write(report: Report): Promise<Uint8Array> {
  const pptx = Object.assign(new PptxGenJS(), { title: report.title, subject: "", author: "Askframe", company: "" });
  const deck: Deck = { pptx, report, charts: [] };
  defineMasters(pptx, report);
  addCover(pptx, report);
  const parts = gathered(report.parts);
  for (const [at, part] of parts.entries()) {
    if (Array.isArray(part)) addFigures(deck, part);
    else if (part.kind === "result") addResult(deck, part);
    else if (part.kind === "text") addText(deck, part);
    else {
      deck.section = part.title;
      const next = parts[at + 1];
      if (!next || ("kind" in next && next.kind === "heading"))
        pptx.addSlide({ masterName: "Cover" }).addText(part.title, { placeholder: "title" });
    }
  }
  const files = unzipSync((await pptx.write({ outputType: "uint8array" })) as Uint8Array);
  await putCharts(files, deck.charts);
  // The library writes a paragraph's properties again before each run, which the format forbids.
  rewrite(files, /\/slides\/slide\d+\.xml$/, (xml) => xml.replace(/(?<=<\/a:r>)<a:pPr[^>]*?(\/>|>.*?<\/a:pPr>)/gs, ""));
  return zipSync(files);
}
