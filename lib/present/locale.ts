const LOCALES = ["en", "zh"] as const;
export type Locale = (typeof LOCALES)[number];
export const LOCALE_COOKIE = "askframe-locale";

/** One text in every language, so that a missing translation is a type error. */
export type Bilingual = Record<Locale, string>;

export function asLocale(tag: string | null | undefined): Locale | undefined {
  return LOCALES.find((locale) => tag?.trim().toLowerCase().startsWith(locale));
}

/** Chinese where it makes up most of the words: an English question may still name a Chinese column. */
export function localeOfText(text: string): Locale {
  const hanWords = (text.match(/\p{Script=Han}/gu)?.length ?? 0) / 1.5;
  const latinWords = text.match(/[a-z]+/gi)?.length ?? 0;
  return hanWords > latinWords ? "zh" : "en";
}
