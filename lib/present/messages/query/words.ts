import { type CellStyle, formatCell } from "../../format";
import type { Bilingual } from "../../locale";
import { type Message, render } from "../catalogue";

export { listOf, ordinal } from "../../counts";

/** Words a message that is part of another. */
export function both(message: Message): Bilingual {
  return { en: render(message, "en"), zh: render(message, "zh") };
}

export function cellText(cell: Parameters<typeof formatCell>[0], style: CellStyle): Bilingual {
  return { en: formatCell(cell, style, "en"), zh: formatCell(cell, style, "zh") };
}

/** The English words at the start of a sentence. A user's own text keeps its case. */
export function opening(message: Message): string {
  const text = render(message, "en");
  return ["verbatim", "cell-text", "grain-label", "pivot-label"].includes(message.code)
    ? text
    : text.charAt(0).toUpperCase() + text.slice(1);
}
