import { asLocale, LOCALE_COOKIE, type Locale, localeOfText } from "./locale";

function chosenLocale(headers: Headers): Locale | undefined {
  return asLocale(headers.get("cookie")?.match(new RegExp(`(?:^|; *)${LOCALE_COOKIE}=(\\w+)`))?.[1]);
}

/** The language that the user chose, else their browser's. */
export function requestLocale(headers: Headers): Locale {
  return chosenLocale(headers) ?? asLocale(headers.get("accept-language")) ?? "en";
}

/** Until the user chooses a language, a question in Chinese is answered in Chinese whatever the browser says. */
export function answerLocale(headers: Headers, question: string): Locale {
  return chosenLocale(headers) ?? (localeOfText(question) === "zh" ? "zh" : requestLocale(headers));
}
