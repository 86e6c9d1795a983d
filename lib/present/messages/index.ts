import type { Locale } from "../locale";
import { accountMessages } from "./accounts";
import { agentMessages } from "./agent";
import { analysisMessages } from "./analysis";
import { boardMessages } from "./boards";
import { businessMessages } from "./business";
import { enrol, type Message, render } from "./catalogue";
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
enrol(catalogue);

export { type Message, render };

export type Note = { code: string; message: string };

export function msg<Code extends keyof Catalogue>(code: Code, ...[params]: Parameters<Catalogue[Code]>): Message {
  return params === undefined ? { code } : { code, params };
}

export function renderAll(messages: Message[], locale: Locale): string {
  return messages.map((message) => render(message, locale)).join(locale === "zh" ? "" : " ");
}

export function toNote(message: Message, locale: Locale): Note {
  return { code: message.code, message: render(message, locale) };
}
