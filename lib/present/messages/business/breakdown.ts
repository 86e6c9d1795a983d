import { DAY, periodAround, timeOf } from "@/lib/plan/periods";
import type { Bilingual } from "../../locale";
import type { Message, MessageCatalogue } from "../catalogue";
import { both, cellText, listOf } from "../query/words";

export const pair = (en: string, zh: string): Bilingual => ({ en, zh });

export const UNIT_WORDS: Record<string, string> = { day: "天", week: "周", month: "月", quarter: "季度", year: "年" };
const PERIOD_HEADINGS: Record<string, string> = {
  day: "日期",
  week: "周",
  month: "月份",
  quarter: "季度",
  year: "年份",
};
/** Nothing need have happened on a period's last days for the data to cover it. */
export const QUIET_DAYS = 3;

/** "In 2026", "in Q1 2026", "from 2026-01-05 to 2026-03-20". */
export function during(from: string, to: string): Bilingual {
  if (from === to) return { en: `on ${to}`, zh: to };
  const grain = (["month", "quarter", "year"] as const).find((one) => {
    const { start, end } = periodAround(timeOf(from), one);
    const quiet = end - DAY - timeOf(to);
    return timeOf(from) - start <= QUIET_DAYS * DAY && quiet >= 0 && quiet <= QUIET_DAYS * DAY;
  });
  if (!grain) return { en: `from ${from} to ${to}`, zh: `${from}至${to}` };
  const { en, zh } = cellText(from, { type: "date", grain });
  return { en: `in ${en}`, zh };
}

/** The end of an English sentence, and the start of a Chinese one. */
function whereText(where: Message | undefined): Bilingual {
  return where ? { en: `, where ${both(where).en}`, zh: `在${both(where).zh}的范围内，` } : { en: "", zh: "" };
}

const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function statement({ en, zh }: Bilingual, where: Message | undefined): Bilingual {
  return pair(`${capital(en)}${whereText(where).en}.`, `${whereText(where).zh}${zh}。`);
}

type Reading = { of: Message; grain?: string; period?: string; to?: string; by: Message[]; where?: Message };

export const breakdownMessages = {
  "analysis-lacks-column": ({ argument, table }: { argument: string; table: string }) => ({
    en: `No column of ${table} looks right for "${argument}". Name one.`,
    zh: `${table}中没有适合作为“${argument}”的列，请指定一列。`,
  }),
  "analysis-reading": ({ of, grain, period, to, by, where }: Reading) => {
    const groups = [...(grain ? [{ en: grain, zh: String(UNIT_WORDS[grain]) }] : []), ...by.map(both)];
    const when = [period, to].flatMap((one) => one?.replaceAll("_", " ") ?? []).join(" – ");
    const { en, zh } = both(of);
    const named = (locale: "en" | "zh"): string =>
      listOf(
        groups.map((group) => group[locale]),
        locale,
      );
    return {
      en: `${capital(en)}${groups[0] ? ` by ${named("en")}` : ""}${when && `, ${when}`}${whereText(where).en}`,
      zh: `${whereText(where).zh}${groups[0] ? `按${named("zh")}统计` : ""}${zh}${when && `（${when}）`}`,
    };
  },
  "period-heading": ({ grain }: { grain: string }) => ({ en: grain, zh: String(PERIOD_HEADINGS[grain]) }),
  "share-heading": () => ({ en: "share", zh: "占比" }),
  "data-ends-early": ({ last }: { last: string }) => ({
    en: `The data records nothing after ${last}.`,
    zh: `数据只记录到${last}。`,
  }),
  "refunds-not-purchases": ({ column }: { column: string }) => ({
    en: `A row with a negative ${column} is taken for a refund. It is no purchase, but amounts are net of it.`,
    zh: `${column}为负的记录视为退款：不算作一次购买，但会从金额中扣除。`,
  }),
  "says-no-days": () => ({ en: "The data does not cover that period.", zh: "数据未覆盖该期间。" }),
} satisfies MessageCatalogue;
