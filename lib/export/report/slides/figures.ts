import type PptxGenJS from "pptxgenjs";
import { chunks } from "@/lib/base/lists";
import { sparklineRuns } from "@/lib/present/sparkline";
import { emsOf } from "../grid";
import { arrow, MUTED, PANEL, PRIMARY } from "../look";
import type { Card, Report } from "../report";
import { type Box, heightOf, type Slide, sizeToFit, textStyle } from "./frame";

const GAP = 0.22;
const INSET = 0.22;

function addSparkline(slide: Slide, points: (number | null)[], box: Box): void {
  const path = sparklineRuns(points).flatMap((run) =>
    run.map(([x, y], at) => ({ x: (x * box.w) / 100, y: (y * box.h) / 100, moveTo: at === 0 })),
  );
  if (path.length > 0)
    slide.addShape("custGeom" as PptxGenJS.ShapeType, { ...box, points: path, line: { color: PRIMARY, width: 2 } });
}

/** Large figures on cards, in rows of up to five. All have one size of type, and each part starts at one height. */
export function addCards(slide: Slide, report: Report, cards: Card[], body: Box): void {
  const across = Math.ceil(cards.length / Math.ceil(cards.length / 5));
  const rows = chunks(cards, across);
  const w = (body.w - GAP * (Math.max(2, across) - 1)) / Math.max(2, across);
  const inner = w - 2 * INSET;
  const room = (body.h - GAP * (rows.length - 1)) / rows.length;
  const small = rows.length > 1 ? 12 : 14;
  const valueSize = Math.floor(
    Math.max(11, Math.min(rows.length > 1 ? 30 : 40, ...cards.map(({ value }) => (inner * 66) / emsOf(value)))),
  );
  const changeOf = ({ change, sign }: Card): string | undefined => change && arrow(sign) + change;
  const tallest = (size: number, text: (card: Card) => string | undefined): number =>
    Math.max(...cards.map((card) => (text(card) ? heightOf([text(card) ?? ""], size, inner) + 0.08 : 0)));
  const labels = Math.min(
    0.75,
    tallest(small, ({ label }) => label),
  );
  const values = Math.min(
    0.9,
    tallest(valueSize, ({ value }) => value),
  );
  const changes = tallest(small - 1, changeOf);
  const fixed = 2 * INSET + labels + values + changes;
  const words = Math.min(
    Math.max(0, room - fixed),
    tallest(small - 1, ({ takeaway }) => takeaway),
  );
  const line = cards.some(({ points }) => points) ? Math.max(0, Math.min(1.6, room - fixed - words)) : 0;
  const h = fixed + words + line;
  const top = body.y + (room - h) * rows.length * 0.35;
  for (const [down, row] of rows.entries()) {
    for (const [at, card] of row.entries()) {
      const box = { x: body.x + at * (w + GAP), y: top + down * (h + GAP), w, h };
      slide.addShape("roundRect", { ...box, rectRadius: 0.08, fill: { color: PANEL } });
      let y = box.y + INSET;
      const write = (text: string | undefined, height: number, size: number, color?: string, bold?: boolean): void => {
        const place = { x: box.x + INSET, y, w: inner, h: height };
        if (text)
          slide.addText(text, { ...place, ...textStyle(report, sizeToFit([text], place, size, 8), color), bold });
        y += height;
      };
      write(card.label, labels, small, MUTED);
      write(card.value, values, valueSize, undefined, true);
      write(changeOf(card), changes, small - 1);
      if (card.points && line > 0.3)
        addSparkline(slide, card.points, { x: box.x + INSET, y: y + 0.1, w: inner, h: line - 0.22 });
      y += line;
      write(card.takeaway, words, small - 1);
    }
  }
}
