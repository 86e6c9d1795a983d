import type { ReportItem } from "@/components/report/report-html";
import type { ChatParts } from "@/lib/present/chat-view";
import type { Part, Turn } from "./session/turns";
import { splitAtSpans } from "./spans";

function proseText({ text, unsupported }: ChatParts["prose"], label: string): string {
  return splitAtSpans(text, unsupported)
    .map((piece) => (piece.marked ? `${piece.text} [${label}]` : piece.text))
    .join("");
}

function itemsOf(part: Part, unsupportedLabel: string): ReportItem[] {
  if (part.type === "data-call" && part.data.result) return [{ result: part.data.result }];
  return part.type === "data-prose" ? [{ text: proseText(part.data, unsupportedLabel) }] : [];
}

/** Each answered question as a heading over its results and words. The turn that only offers the report is left out. */
export function reportItems(turns: Turn[], unsupportedLabel: string): ReportItem[] {
  return turns.flatMap(({ question, parts }) => {
    const [first, ...rest] = parts.flatMap((part) => itemsOf(part, unsupportedLabel));
    const onlyOffer =
      parts.some(({ type }) => type === "data-report") && ![first, ...rest].some((item) => item?.result);
    return first && !onlyOffer ? [{ ...first, heading: question }, ...rest] : [];
  });
}
