import { range } from "@/lib/base/lists";

const LANGUAGES = ["en-US", "en-GB", "de", "fr", "es", "it", "nl", "pt"];
let months: Map<string, number> | undefined;

function namesIn(language: string, month: "long" | "short"): [string, number][] {
  const { format } = new Intl.DateTimeFormat(language, { month, timeZone: "UTC" });
  return range(12).map((index) => [format(Date.UTC(2000, index)).toLowerCase().replace(".", ""), index + 1]);
}

const ENGLISH = "january february march april may june july august september october november december".split(" ");

/** The month, from 1, that a word names in English or a western European language. */
export function monthNumber(word: string): number | undefined {
  months ??= new Map(LANGUAGES.flatMap((language) => [...namesIn(language, "long"), ...namesIn(language, "short")]));
  return months.get(word.toLowerCase());
}

/** The `strptime` field for a month's name, where it knows the name. */
export function monthField(word: string): "%b" | "%B" | undefined {
  const name = word.toLowerCase();
  if (ENGLISH.some((month) => month.slice(0, 3) === name)) return "%b";
  return ENGLISH.includes(name) ? "%B" : undefined;
}
