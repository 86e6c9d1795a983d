import type { StoredDataset } from "@/lib/datasets/dataset";
import { heading } from "@/lib/present/cell-texts";
import type { ChatMessage, ChatParts, ChatView } from "@/lib/present/chat-view";
import type { Locale } from "@/lib/present/locale";
import { dataDate, resultPart, toReport } from "./parts";
import { toProse } from "./prose";
import { type Part, type Report, word } from "./report";

/** A figure that the model could not have known is marked as such. */
function marked({ text, unsupported }: ChatParts["prose"], locale: Locale): string {
  const ends = unsupported.map(({ end }) => end).sort((a, b) => a - b);
  return [0, ...ends].map((from, at) => text.slice(from, ends[at])).join(` \\[${word("unverified", locale)}\\]`);
}

function partsOf({ parts }: ChatMessage, question: string | undefined, locale: Locale): Part[] {
  const answered = parts.some((part) => part.type === "data-call" && part.data.result);
  if (!answered && parts.some(({ type }) => type === "data-report")) return [];
  const [first, ...rest] = parts.flatMap((part): Part[] => {
    if (part.type === "data-prose") return [{ kind: "text", title: "", prose: toProse(marked(part.data, locale)) }];
    const result = part.type === "data-call" && part.data.result;
    if (!result) return [];
    const title = result.columns.slice(0, 3).map(heading).join(" · ");
    return [resultPart({ title, result, lead: result.points ?? [result.summary] }, locale)];
  });
  return first ? [{ ...first, title: question ?? first.title }, ...rest] : [];
}

/** Each answered question over its results and words. The turn that only offers the report is left out. */
export function chatReport({ title, messages, updatedAt }: ChatView, dataset: StoredDataset, locale: Locale): Report {
  const parts = messages.flatMap((message, at) => {
    const [asked] = messages[at - 1]?.role === "user" ? (messages[at - 1]?.parts ?? []) : [];
    return message.role === "assistant"
      ? partsOf(message, asked?.type === "text" ? asked.text : undefined, locale)
      : [];
  });
  // A warehouse's answers are as old as the chat, and an outdated one says so itself.
  return toReport(
    { title, locale, facts: [dataDate(dataset.source.kind === "duckdb" ? dataset.updatedAt : updatedAt, locale)] },
    parts,
  );
}
