import { type CellStyle, formatCell } from "../../format";
import type { Bilingual, Locale } from "../../locale";
import { type Message, render } from "..";

/** Words a message that is part of another. */
export function both(message: Message): Bilingual {
  return { en: render(message, "en"), zh: render(message, "zh") };
}

export function cellText(cell: Parameters<typeof formatCell>[0], style: CellStyle): Bilingual {
  return { en: formatCell(cell, style, "en"), zh: formatCell(cell, style, "zh") };
}

/** "a, b and c", "a、b和c". */
export function listOf(items: string[], locale: Locale, joint: "and" | "or" = "and"): string {
  const last = { en: ` ${joint} `, zh: joint === "and" ? "和" : "或" }[locale];
  const leading = items.slice(0, -1).join(locale === "zh" ? "、" : ", ");
  return items.length > 1 ? leading + last + items.at(-1) : items.join("");
}

/** The English words at the start of a sentence. A user's own text keeps its case. */
export function opening(message: Message): string {
  const text = render(message, "en");
  return ["verbatim", "cell-text", "grain-label", "pivot-label"].includes(message.code)
    ? text
    : text.charAt(0).toUpperCase() + text.slice(1);
}

const ORDINALS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

export function ordinal(number: number): string {
  return number + (ORDINALS[new Intl.PluralRules("en", { type: "ordinal" }).select(number)] ?? "th");
}
