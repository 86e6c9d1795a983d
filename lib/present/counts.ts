import type { Locale } from "./locale";

export function count(number: number): string {
  return number.toLocaleString("en");
}

/** "1 row", "1,200 rows". */
export function counted(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** "a, b and c", "a、b和c". */
export function listOf(items: string[], locale: Locale, joint: "and" | "or" = "and"): string {
  const last = { en: ` ${joint} `, zh: joint === "and" ? "和" : "或" }[locale];
  const leading = items.slice(0, -1).join(locale === "zh" ? "、" : ", ");
  return items.length > 1 ? leading + last + items.at(-1) : items.join("");
}

const ORDINALS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

export function ordinal(number: number): string {
  return number + (ORDINALS[new Intl.PluralRules("en", { type: "ordinal" }).select(number)] ?? "th");
}
