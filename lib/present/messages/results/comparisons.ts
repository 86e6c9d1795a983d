import type { Bilingual, Locale } from "../../locale";
import { type Message, render } from "..";
import type { MessageCatalogue } from "../catalogue";
import { count, counted, listOf, opening, ordinal } from "../query/words";
import { across, en, type Over, percent, zh } from "./claim";

/** The rows that share a place in a ranking, and their figure. `open` says that there are more than were counted. */
export type Standing = { names: Message[]; others: number; value: Message; open?: boolean };

type Point = { when: Message; value: Message };

type Change = { of: Message; when?: Message; size: Message; sign: number; yearly: boolean };

type Trend = Over & {
  of: Message;
  first: Point;
  last: Point;
  peak?: Point;
  sign: number;
  relative?: number;
  days: boolean;
};

type Leaders = Over & {
  of: Message;
  by?: Message[];
  desc: boolean;
  nth?: number;
  time: boolean;
  first: Standing;
  next: Standing[];
};

type Extremes = Over & {
  of: Message;
  by?: Message[];
  high: Standing;
  low: Standing;
  time: boolean;
  amongShown?: boolean;
};

function place({ names, others, value, open }: Standing, locale: Locale): string {
  const worded = names.map((name) => render(name, locale));
  if (locale === "en")
    return `${listOf(others ? [...worded, open ? "many others" : counted(others, "other")] : worded, locale)} (${en(value)})`;
  return `${others ? `${worded.join("、")}等${open ? "多" : count(others + names.length)}项` : listOf(worded, locale)}（${zh(value)}）`;
}

function byKeys(keys: Message[]): Bilingual {
  return { en: `By ${listOf(keys.map(en), "en")}, `, zh: `按${listOf(keys.map(zh), "zh")}看，` };
}

/** A measure at the start of a sentence, or after its opening words. */
function measured(of: Message, lead: Bilingual | undefined): Bilingual {
  return { en: lead ? lead.en + en(of) : opening(of), zh: (lead?.zh ?? "") + zh(of) };
}

function extreme(high: boolean, time: boolean, nth = 1): Bilingual {
  if (nth > 1) {
    const most = extreme(high, time);
    return { en: `${ordinal(nth)} ${most.en}`, zh: `第${nth}${most.zh.slice(1)}` };
  }
  if (time) return high ? { en: "latest", zh: "最晚" } : { en: "earliest", zh: "最早" };
  return high ? { en: "highest", zh: "最高" } : { en: "lowest", zh: "最低" };
}

/** Sentences that compare rows: rankings, extremes and changes over time. */
export const comparisonMessages = {
  "says-extremes": ({ of, by, high, low, time, amongShown, ...over }: Extremes) => {
    const [top, bottom] = [extreme(true, time), extreme(false, time)];
    const lead = amongShown ? { en: "Of these, ", zh: "所列各组里" } : by && byKeys(by);
    return across(
      {
        en: `${measured(of, lead).en} is ${top.en} for ${place(high, "en")} and ${bottom.en} for ${place(low, "en")}`,
        zh: `${measured(of, lead).zh}${top.zh}的是${place(high, "zh")}，${bottom.zh}的是${place(low, "zh")}`,
      },
      over,
    );
  },
  "says-all-equal": ({ of, standing, ...over }: Over & { of: Message; standing: Standing }) =>
    across(
      { en: `${opening(of)} is the same for ${place(standing, "en")}`, zh: `${zh(of)}相同：${place(standing, "zh")}` },
      over,
    ),
  "says-leaders": ({ of, by, desc, nth, time, first, next, ...over }: Leaders) => {
    const most = extreme(desc, time, nth);
    if (first.names.length === 0) {
      return across(
        { en: `The ${most.en} ${en(of)} is ${en(first.value)}`, zh: `${zh(of)}${most.zh}为${zh(first.value)}` },
        over,
        " across",
      );
    }
    const after = (locale: Locale): string =>
      listOf(
        next.map((standing) => place(standing, locale)),
        locale,
      );
    return across(
      {
        en: `${measured(of, by && byKeys(by)).en} is ${most.en} for ${place(first, "en")}${next.length > 0 ? `, followed by ${after("en")}` : ""}`,
        zh: `${measured(of, by && byKeys(by)).zh}${most.zh}的是${place(first, "zh")}${next.length > 0 ? `，其次是${after("zh")}` : ""}`,
      },
      over,
    );
  },
  "says-ranked-within": ({ of, desc, nth, within }: { of: Message; desc: boolean; nth?: number; within: Message }) => ({
    en: `Showing the ${extreme(desc, false, nth).en} ${en(of)} within each ${en(within)}, with any ties.`,
    zh: `显示每个${zh(within)}内${zh(of)}${extreme(desc, false, nth).zh}的记录（含并列）。`,
  }),
  "says-trend": ({ of, first, last, peak, sign, relative, days, ...over }: Trend) => {
    const at = ({ value, when }: Point): string => `${en(value)} ${days ? "on" : "in"} ${en(when)}`;
    const [verb = "", verbZh] =
      [
        ["fell", "降至"],
        ["went", "回到"],
        ["rose", "升至"],
      ][sign + 1] ?? [];
    const by = relative ? `${relative > 0 ? "+" : ""}${percent(relative)}` : "";
    return across(
      {
        en: `${opening(of)} ${verb} from ${at(first)} to ${at(last)}${by && ` (${by})`}${peak ? `, with a peak of ${at(peak)}` : ""}`,
        zh: `${zh(of)}从${zh(first.when)}的${zh(first.value)}${verbZh}${zh(last.when)}的${zh(last.value)}${by && `（${by}）`}${peak ? `，峰值为${zh(peak.when)}的${zh(peak.value)}` : ""}`,
      },
      over,
    );
  },
  "says-when": ({ when, claim }: { when: Message; claim: Message }) => ({
    en: `${en(when)}: ${en(claim)}`,
    zh: `${zh(when)}，${zh(claim)}`,
  }),
  "says-so-far": ({ when, value }: Point) => ({
    en: `So far in ${en(when)} it is ${en(value)}.`,
    zh: `${zh(when)}至今为${zh(value)}。`,
  }),
  "says-change": ({ of, when, size, sign, yearly }: Change) => {
    const [way, wayZh] =
      sign === 0
        ? ["unchanged", "持平"]
        : [`${sign > 0 ? "up" : "down"} ${en(size)}`, `${sign > 0 ? "增长" : "下降"}${zh(size)}`];
    return {
      en: `${when ? `In ${en(when)}, ${en(of)}` : opening(of)} is ${way} on ${yearly ? "the same period last year" : "the previous period"}.`,
      zh: `${when ? `${zh(when)}的` : ""}${zh(of)}${yearly ? "同比" : "环比"}${wayZh}。`,
    };
  },
} satisfies MessageCatalogue;
