import type PptxGenJS from "pptxgenjs";
import { sumOf } from "@/lib/base/lists";
import { emsOf } from "../grid";
import { FONT, INK, LANGUAGES, MUTED, PRIMARY, RULE, WHITE } from "../look";
import type { Report } from "../report";

/** In inches. */
export type Box = { x: number; y: number; w: number; h: number };
export type Slide = PptxGenJS.Slide;

const SLIDE = { w: 13.333, h: 7.5 };
const LEFT = 0.65;
export const WIDTH = SLIDE.w - 2 * LEFT;
const TITLE: Box = { x: LEFT, y: 0.58, w: WIDTH, h: 0.66 };
const FOOT = 7.02;
const LINE_SPACING = 1.25;

export function heightOf(texts: string[], size: number, width: number): number {
  const room = (width * 72) / size;
  const lines = sumOf(
    texts.flatMap((text) => text.split("\n")),
    (line) => Math.max(1, Math.ceil(emsOf(line) / (room * 0.96))),
  );
  return (lines * size * LINE_SPACING) / 72;
}

/** The largest type, up to `most` points, in which the texts fit. PowerPoint shrinks a text only once it is edited. */
export function sizeToFit(texts: string[], { w, h }: Pick<Box, "w" | "h">, most: number, least = 9): number {
  let size = most;
  while (size > least && heightOf(texts, size, w) > h) size--;
  return size;
}

export function textStyle({ locale }: Report, fontSize: number, color = INK): PptxGenJS.TextPropsOptions {
  return { fontSize, color, lang: LANGUAGES[locale], margin: 0, valign: "top" };
}

/** Titles are placeholders of a master, so that the outline lists them and a company's theme restyles them. */
export function defineMasters(deck: PptxGenJS, report: Report): void {
  deck.layout = "LAYOUT_WIDE";
  deck.theme = { headFontFace: FONT, bodyFontFace: FONT };
  const title = (
    box: Box,
    fontSize: number,
    color: string,
    valign: "middle" | "bottom",
  ): NonNullable<PptxGenJS.SlideMasterProps["objects"]>[number] => ({
    placeholder: {
      options: { name: "title", type: "title", ...box, fontSize, color, bold: true, align: "left", valign, margin: 0 },
      text: "",
    },
  });
  deck.defineSlideMaster({
    title: "Cover",
    background: { color: WHITE },
    objects: [
      { rect: { x: 0, y: 0, w: SLIDE.w, h: 4.3, fill: { color: "16335B" } } },
      title({ x: 0.9, y: 1, w: 11.5, h: 2.85 }, 40, WHITE, "bottom"),
    ],
  });
  const foot = { x: LEFT, y: FOOT + 0.05, w: WIDTH - 0.7, h: 0.3 };
  const about = [report.title, ...report.facts].join("   |   ");
  deck.defineSlideMaster({
    title: "Content",
    background: { color: WHITE },
    slideNumber: { ...foot, x: LEFT + WIDTH - 0.6, w: 0.6, fontSize: 9, color: MUTED, align: "right", margin: 0 },
    objects: [
      { line: { x: LEFT, y: FOOT, w: WIDTH, h: 0, line: { color: RULE, width: 0.75 } } },
      {
        text: {
          text: about.length > 300 ? `${about.slice(0, 300).toWellFormed()}…` : about,
          options: { ...foot, ...textStyle(report, sizeToFit([about], foot, 9, 7), MUTED) },
        },
      },
      title(TITLE, 26, INK, "middle"),
    ],
  });
}

export function addCover(deck: PptxGenJS, report: Report): void {
  const slide = deck.addSlide({ masterName: "Cover" });
  slide.addText(report.title, {
    placeholder: "title",
    lang: LANGUAGES[report.locale],
    fontSize: sizeToFit([report.title], { w: 10.5, h: 2.8 }, 40),
  });
  const facts = { x: 0.9, y: 4.7, w: 11.5, h: 1.05 };
  slide.addText(report.facts.join("\n"), { ...facts, ...textStyle(report, sizeToFit(report.facts, facts, 18)) });
  const notes = { ...facts, y: 5.9, h: 1.3 };
  if (report.common.length > 0)
    slide.addText(report.common.join("\n"), {
      ...notes,
      ...textStyle(report, sizeToFit(report.common, notes, 12), MUTED),
    });
}

export type Page = { title: string; section?: string; lead?: string; notes: string[] };

function leadOf({ lead = "" }: Page): { size: number; h: number } {
  const size = sizeToFit([lead], { w: WIDTH, h: 0.85 }, 16, 12);
  return { size, h: lead ? heightOf([lead], size, WIDTH) : 0 };
}

function notesOf({ notes }: Page): { size: number; h: number } {
  const size = sizeToFit(notes, { w: WIDTH, h: 0.75 }, 10, 8);
  return { size, h: heightOf(notes, size, WIDTH) };
}

/** The room between a slide's sentence and its notes. */
export function bodyOf(page: Page): Box {
  const y = TITLE.y + TITLE.h + leadOf(page).h + 0.22;
  return { x: LEFT, y, w: WIDTH, h: Math.max(1.5, FOOT - 0.18 - notesOf(page).h - y) };
}

export function addPage(deck: PptxGenJS, report: Report, page: Page): Slide {
  const { title, section, lead, notes } = page;
  const slide = deck.addSlide({ masterName: "Content" });
  const fontSize = sizeToFit([title], { w: WIDTH * 0.92, h: TITLE.h }, 26, 12);
  slide.addText(title, { placeholder: "title", lang: LANGUAGES[report.locale], fontSize });
  if (section && section !== title)
    slide.addText(section, {
      ...TITLE,
      y: 0.34,
      h: 0.25,
      ...textStyle(report, sizeToFit([section], { w: WIDTH, h: 0.25 }, 12, 7), PRIMARY),
      bold: true,
    });
  const [above, below] = [leadOf(page), notesOf(page)];
  if (lead)
    // A line may break after a hyphen, but not after a minus sign.
    slide.addText(lead.replace(/(?<=[(（])-(?=\D?\d)/g, "−"), {
      ...TITLE,
      y: TITLE.y + TITLE.h,
      h: above.h,
      ...textStyle(report, above.size, "3A3F46"),
    });
  if (notes.length > 0)
    slide.addText(notes.join("\n"), {
      ...TITLE,
      y: FOOT - 0.07 - below.h,
      h: below.h,
      ...textStyle(report, below.size, MUTED),
      valign: "bottom",
    });
  return slide;
}
