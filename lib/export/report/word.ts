import {
  AlignmentType,
  BorderStyle,
  Document,
  Footer,
  HeadingLevel,
  type IParagraphOptions,
  LevelFormat,
  Packer,
  PageNumber,
  Paragraph,
  Table,
  TableBorders,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  WidthType,
} from "docx";
import { ChartRun } from "docx/charts";
import { unzipSync, zipSync } from "fflate";
import { chunks, range, sum } from "@/lib/base/lists";
import { ownNotes } from "@/lib/present/shared-notes";
import { nativeChart } from "./charts/native";
import { retouchCharts } from "./charts/retouch";
import { columnWidths, emsOf, type Grid, type GridRow, isShort, shadeColor, splitWide } from "./grid";
import { arrow, FONT, INK, LANGUAGES, MUTED, PANEL, PRIMARY, RULE, WHITE } from "./look";
import type { Prose, Run } from "./prose";
import { cardsOf, type FiguresPart, gathered, type Report, type ResultPart, word } from "./report";

/** Of the text on an A4 page, in points. Word counts lengths in twentieths of one, and type in halves. */
const WIDTH = 482;
const TYPEFACES = { ascii: FONT, hAnsi: FONT, cs: FONT, eastAsia: "Microsoft YaHei" };
const CHART_SIZE = 9;
const CHART_PIXELS = { width: 640, height: 300 };

type Block = Paragraph | Table;

function runs({ text, bold, italic, strike, code }: Run, more: { size?: number; color?: string } = {}): TextRun[] {
  const look = { bold, italics: italic, strike, font: code ? "Consolas" : undefined, ...more };
  return text.split("\n").map((line, at) => new TextRun({ ...look, text: line, break: at > 0 ? 1 : undefined }));
}

const paragraph = (text: string, options: IParagraphOptions = {}): Paragraph =>
  new Paragraph({ children: runs({ text }), ...options });
const note = (text: string): Paragraph => paragraph(text, { style: "Note" });

function tableOf(
  rows: TableRow[],
  points: number[],
  borders: ConstructorParameters<typeof Table>[0]["borders"],
  margin: number,
): Block[] {
  const columnWidths = points.map((width) => Math.round(width * 20));
  const margins = { top: margin, bottom: margin, left: margin + 40, right: margin + 40 };
  const width = { size: sum(columnWidths), type: WidthType.DXA };
  // With nothing between them, Word joins two tables into one.
  return [
    new Table({
      rows,
      columnWidths,
      width,
      margins,
      layout: TableLayoutType.FIXED,
      borders: { ...TableBorders.NONE, ...borders },
    }),
    note(""),
  ];
}

function gridBlocks(whole: Grid): Block[] {
  const size = [9.5, 9, 8].find((each) => sum(columnWidths(whole)) * each <= WIDTH) ?? 8;
  const line = { style: BorderStyle.SINGLE, size: 4, color: RULE };
  return splitWide(whole, WIDTH / size).flatMap((grid) => {
    const ems = columnWidths(grid);
    const together = isShort(grid);
    const row = ({ cells, strong, shades }: GridRow, head = false): TableRow => {
      const children = cells.map((text, at) => {
        const shade = shades?.[at] ?? null;
        const fill = head || strong ? PANEL : shade !== null && shadeColor(shade);
        const alignment = grid.numeric[at] ? AlignmentType.RIGHT : AlignmentType.LEFT;
        const keepNext = head || (together && cells !== grid.rows.at(-1)?.cells);
        const words = new Paragraph({
          children: runs({ text, bold: head || strong }, { size: size * 2 }),
          alignment,
          keepNext,
          spacing: { after: 0 },
        });
        return new TableCell({ children: [words], shading: fill ? { fill } : undefined });
      });
      return new TableRow({ children, tableHeader: head || undefined, cantSplit: true });
    };
    const rows = [row({ cells: grid.head }, true), ...grid.rows.map((each) => row(each))];
    return tableOf(
      rows,
      ems.map((each) => (each * WIDTH) / sum(ems)),
      { insideHorizontal: line, bottom: line },
      40,
    );
  });
}

function proseBlocks(prose: Prose): Block[] {
  return prose.flatMap((block) => {
    if ("head" in block) return gridBlocks(block);
    const { heading, depth, number } = block;
    const children = [...(number ? [{ text: `${number}.\t` }] : []), ...block.runs].flatMap((run) =>
      runs({ ...run, bold: run.bold || heading }),
    );
    if (depth === undefined) return new Paragraph({ children, keepNext: heading });
    const item = number
      ? { indent: { left: 360 * (depth + 1), hanging: 360 } }
      : { numbering: { reference: "bullets", level: depth } };
    return new Paragraph({ children, spacing: { after: 60 }, ...item });
  });
}

/** A title with the numbers of the notes that it shares, and the notes that are its own. */
function titled(title: string, notes: string[], report: Report, look = {}): { children: TextRun[]; own: string[] } {
  const { own, marks } = ownNotes(notes, report);
  return {
    children: [
      ...runs({ text: title }, look),
      new TextRun({ ...look, text: marks.length > 0 ? ` ${marks.join(", ")}` : "", superScript: true }),
    ],
    own,
  };
}

function figureBlocks(parts: FiguresPart[], report: Report): Block[] {
  const [only] = parts.length === 1 ? parts : [];
  const cards = cardsOf(parts);
  const across = Math.max(2, Math.ceil(cards.length / Math.ceil(cards.length / 4)));
  const size = Math.floor(
    Math.max(9, Math.min(20, ...cards.map(({ value }) => (WIDTH / across - 24) / emsOf(value) / 1.1))),
  );
  const cells = cards.map(({ label, value, change, sign, takeaway }, at) => {
    const lines = [
      titled(label, only ? [] : (parts[at]?.notes ?? []), report, { size: 18, color: MUTED }).children,
      runs({ text: value, bold: true }, { size: size * 2 }),
      ...[change && arrow(sign) + change, takeaway].flatMap((text) => (text ? [runs({ text }, { size: 17 })] : [])),
    ];
    return new TableCell({
      children: lines.map((children) => new Paragraph({ children, spacing: { after: 30 } })),
      shading: { fill: PANEL },
    });
  });
  const padded = (row: TableCell[]): TableCell[] =>
    range(across).map((at) => row[at] ?? new TableCell({ children: [note("")] }));
  const rows = chunks(cells, across).map((row) => new TableRow({ children: padded(row), cantSplit: true }));
  const gap = { style: BorderStyle.SINGLE, size: 36, color: WHITE };
  const head = only
    ? [
        new Paragraph({ children: titled(only.title, only.notes, report).children, heading: HeadingLevel.HEADING_2 }),
        ...only.lead.map((text) => paragraph(text, { keepNext: true })),
      ]
    : [];
  return [
    ...head,
    ...tableOf(
      rows,
      range(across).map(() => WIDTH / across),
      { insideHorizontal: gap, insideVertical: gap },
      110,
    ),
    ...(only?.basis ?? []).map(note),
    ...parts.flatMap(({ title, notes }) =>
      ownNotes(notes, report).own.map((text) => note(only ? text : `${title} — ${text}`)),
    ),
  ];
}

function resultBlocks(
  { title, lead: [lead, ...findings], basis, notes, result, table, cut, addsToChart }: ResultPart,
  report: Report,
): Block[] {
  const { children, own } = titled(title, notes, report);
  const chart = nativeChart(result, report.locale, { size: CHART_SIZE, room: WIDTH / CHART_SIZE });
  const across = chart?.across ?? 1;
  const transformation = {
    width: CHART_PIXELS.width / across - 2,
    height: CHART_PIXELS.height * (across > 1 ? 0.85 : 1),
  };
  const altText = { name: title, description: lead ?? title };
  const drawn = chunks(chart?.panels ?? [], across).map(
    (row) => new Paragraph({ children: row.map((panel) => new ChartRun({ ...panel, transformation, altText })) }),
  );
  const tabled = table.rows.length > 0 && (chart ? addsToChart : !result.leads);
  return [
    new Paragraph({ children, heading: HeadingLevel.HEADING_2 }),
    ...(lead ? [paragraph(lead, { keepNext: true })] : []),
    ...proseBlocks(findings.map((text) => ({ runs: [{ text }], depth: 0 }))),
    ...drawn,
    ...(tabled ? gridBlocks(table) : []),
    ...[...basis, ...(chart?.captions ?? []), ...(tabled && cut ? [cut] : []), ...own].map(note),
  ];
}

export async function write(report: Report): Promise<Uint8Array> {
  const { title, facts, common, numbered, locale } = report;
  const body = gathered(report.parts).flatMap((part): Block[] => {
    if (Array.isArray(part)) return figureBlocks(part, report);
    if (part.kind === "result") return resultBlocks(part, report);
    const level = part.kind === "heading" ? HeadingLevel.HEADING_1 : HeadingLevel.HEADING_2;
    return [
      ...(part.title ? [paragraph(part.title, { heading: level })] : []),
      ...(part.kind === "text" ? proseBlocks(part.prose) : []),
    ];
  });
  const shared = [...common, ...numbered.map((text, at) => `${at + 1}. ${text}`)];
  const heading = (size: number, color: string, before: number): object => ({
    run: { size, bold: true, color, font: TYPEFACES },
    paragraph: { keepNext: true, spacing: { before, after: 100 } },
  });
  const pageNumber = new TextRun({ children: [`${title}  ·  `, PageNumber.CURRENT] });
  const document = new Document({
    title,
    creator: "Askframe",
    lastModifiedBy: "Askframe",
    styles: {
      default: {
        document: {
          run: {
            font: TYPEFACES,
            size: 21,
            color: INK,
            language: { value: LANGUAGES[locale], eastAsia: LANGUAGES.zh },
          },
          paragraph: { spacing: { after: 120 } },
        },
        title: heading(48, INK, 0),
        heading1: heading(32, PRIMARY, 420),
        heading2: heading(24, INK, 280),
      },
      paragraphStyles: [
        {
          id: "Note",
          name: "Note",
          basedOn: "Normal",
          run: { size: 17, color: MUTED },
          paragraph: { spacing: { after: 40 } },
        },
      ],
    },
    numbering: {
      config: [
        {
          reference: "bullets",
          levels: range(5).map((level) => ({
            level,
            format: LevelFormat.BULLET,
            text: "•",
            style: { paragraph: { indent: { left: 360 * (level + 1), hanging: 360 } } },
          })),
        },
      ],
    },
    sections: [
      {
        properties: { page: { margin: { top: 1134, bottom: 1134, left: 1133, right: 1133 } } },
        footers: {
          default: new Footer({
            children: [new Paragraph({ style: "Note", alignment: AlignmentType.RIGHT, children: [pageNumber] })],
          }),
        },
        children: [
          paragraph(title, { heading: HeadingLevel.TITLE }),
          ...[...facts, ""].map(note),
          ...body,
          ...(shared.length > 0
            ? [paragraph(word("notes", locale), { heading: HeadingLevel.HEADING_2 }), ...shared.map(note)]
            : []),
        ],
      },
    ],
  });
  const files = unzipSync(await Packer.toBuffer(document));
  retouchCharts(files);
  return zipSync(files);
}
