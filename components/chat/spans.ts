import type { Span } from "@/lib/present/chat-view";

export type Piece = { text: string; start: number; marked: boolean };

/** The whole text, in pieces that lie inside or outside the spans. */
export function splitAtSpans(text: string, spans: Span[]): Piece[] {
  const pieces: Piece[] = [];
  let done = 0;
  function add(end: number, marked: boolean): void {
    if (end <= done) return;
    pieces.push({ text: text.slice(done, end), start: done, marked });
    done = end;
  }
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    add(start, false);
    add(end, true);
  }
  add(text.length, false);
  return pieces;
}
