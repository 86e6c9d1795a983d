import type { Bilingual, Locale } from "../locale";
import { accountMessages } from "./accounts";
import { agentMessages } from "./agent";
import { analysisMessages } from "./analysis";
import { boardMessages } from "./boards";
import { businessMessages } from "./business";
import { cleaningMessages } from "./cleaning";
import { commonMessages } from "./common";
import { connectionMessages } from "./connections";
import { exportMessages } from "./export";
import { ingestMessages } from "./ingest";
import { meaningMessages } from "./meanings";
import { plannerMessages } from "./planner";
import { providerMessages } from "./providers";
import { queryMessages } from "./query";
import { readingMessages } from "./readings";
import { resultMessages } from "./results";
import { reviewMessages } from "./review";
import { sqlMessages } from "./sql";

const catalogue = {
  ...accountMessages,
  ...agentMessages,
  ...analysisMessages,
  ...boardMessages,
  ...cleaningMessages,
  ...businessMessages,
  ...commonMessages,
  ...connectionMessages,
  ...exportMessages,
  ...ingestMessages,
  ...meaningMessages,
  ...plannerMessages,
  ...providerMessages,
  ...queryMessages,
  ...readingMessages,
  ...resultMessages,
  ...reviewMessages,
  ...sqlMessages,
};
type Catalogue = typeof catalogue;

/** A sentence as it is stored: a code and JSON parameters, so that it can be read in any language later. */
export type Message = { code: string; params?: unknown };
export type Note = { code: string; message: string };

export function msg<Code extends keyof Catalogue>(code: Code, ...[params]: Parameters<Catalogue[Code]>): Message {
  return params === undefined ? { code } : { code, params };
}

export function render({ code, params }: Message, locale: Locale): string {
  const write = catalogue[code as keyof Catalogue] as (params: unknown) => Bilingual;
  return write(params)[locale];
}

export function renderAll(messages: Message[], locale: Locale): string {
  return messages.map((message) => render(message, locale)).join(locale === "zh" ? "" : " ");
}

export function toNote(message: Message, locale: Locale): Note {
  return { code: message.code, message: render(message, locale) };
}
