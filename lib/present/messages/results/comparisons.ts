import { count, counted } from "../../counts";
import type { Bilingual, Locale } from "../../locale";
import { type Message, render } from "..";
import type { MessageCatalogue } from "../catalogue";
import { listOf, opening, ordinal } from "../query/words";
import { across, en, type Over, percent, zh } from "./claim";

/** The rows that share a place in a ranking, and their figure. `open` says that there are more than were counted. */
export type Standing = { names: Message[]; others: number; value: Message; open?: boolean };

type Point = { when: Message; value: Message };

type Change = { of: Message; when?: Message; days?: boolean; size: Message; sign: number; yearly: boolean };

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

type Subject = Over & { of: Message; by?: Message[]; when?: Message; amongShown?: boolean };

type Extremes = Subject & { high: Standing; low: Standing; time: boolean };

function place({ names, others, value, open }: Standing, locale: Locale): string {
  const worded = names.map((name) => render(name, locale));
  if (locale === "en")
    return `${listOf(others ? [...worded, open ? "many others" : counted(others, "other")] : worded, locale)} (${en(value)})`;
  return `${others ? `${worded.join("、")}等${open ? "多" : count(others + names.length)}项` : listOf(worded, locale)}（${zh(value)}）`;
}

/** The subject of a sentence: a measure, with what it is split by, or else the period or the groups that it is of. */
function measured({ of, by, when, amongShown }: Subject): Bilingual {
  if (when) return { en: `In ${en(when)}, ${en(of)}`, zh: `${zh(when)}，${zh(of)}` };
  if (amongShown) return { en: `Of those shown, ${en(of)}`, zh: `所列各组里${zh(of)}` };
  if (!by) return { en: opening(of), zh: zh(of) };
  return { en: `${opening(of)} by ${listOf(by.map(en), "en")}`, zh: `按${listOf(by.map(zh), "zh")}看，${zh(of)}` };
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
  "says-extremes": ({ high, low, time, ...about }: Extremes) => {
    const [subject, top, bottom] = [measured(about), extreme(true, time), extreme(false, time)];
    return across(
      {
        en: `${subject.en} is ${top.en} for ${place(high, "en")} and ${bottom.en} for ${place(low, "en")}`,
        zh: `${subject.zh}${top.zh}的是${place(high, "zh")}，${bottom.zh}的是${place(low, "zh")}`,
      },
      about,
    );
  },
  "says-all-equal": ({ standing, ...about }: Subject & { standing: Standing }) => {
    const [is, isZh] = standing.names.length > 1 ? ["is the same", "相同"] : ["has a value only", "只有一组有值"];
    const subject = measured(about);
    return across(
      { en: `${subject.en} ${is} for ${place(standing, "en")}`, zh: `${subject.zh}${isZh}：${place(standing, "zh")}` },
      about,
    );
  },
  "says-range": ({ groups, low, high, ...about }: Subject & { groups: number; low: Message; high: Message }) =>
    across(
      {
        en: `${measured(about).en} ranges from ${en(low)} to ${en(high)} in ${counted(groups, "group")}`,
        zh: `${measured(about).zh}在${zh(low)}至${zh(high)}之间，共${count(groups)}组`,
      },
      about,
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
        en: `${measured({ of, by }).en} is ${most.en} for ${place(first, "en")}${next.length > 0 ? `, followed by ${after("en")}` : ""}`,
        zh: `${measured({ of, by }).zh}${most.zh}的是${place(first, "zh")}${next.length > 0 ? `，其次是${after("zh")}` : ""}`,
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
  "says-stands-at": ({ of, when, value, days }: Point & { of: Message; days: boolean }) => ({
    en: `The ${en(of)} stands at ${en(value)} ${days ? "on" : "in"} ${en(when)}.`,
    zh: `截至${zh(when)}，${zh(of)}为${zh(value)}。`,
  }),
  "says-whole-and-running": ({
    of,
    whole,
    running,
    days,
    ...over
  }: Over & { of: Message; whole: Point; running: Point; days: boolean }) => {
    const at = ({ when }: Point): string => `${days ? "on" : "in"} ${en(when)}`;
    return across(
      {
        en: `${opening(of)} was ${en(whole.value)} ${at(whole)} and is ${en(running.value)} so far ${at(running)}`,
        zh: `${zh(whole.when)}的${zh(of)}为${zh(whole.value)}，${zh(running.when)}至今为${zh(running.value)}`,
      },
      over,
    );
  },
  "says-so-far": ({ when, value }: Point) => ({
    en: `So far in ${en(when)} it is ${en(value)}.`,
    zh: `${zh(when)}至今为${zh(value)}。`,
  }),
  "says-change": ({ of, when, days, size, sign, yearly }: Change) => {
    const [way, wayZh] =
      sign === 0
        ? ["unchanged", "持平"]
        : [`${sign > 0 ? "up" : "down"} ${en(size)}`, `${sign > 0 ? "增长" : "下降"}${zh(size)}`];
    return {
      en: `${when ? `${days ? "On" : "In"} ${en(when)}, ${en(of)}` : opening(of)} is ${way} on ${yearly ? "the same period last year" : "the previous period"}.`,
      zh: `${when ? `${zh(when)}的` : ""}${zh(of)}${yearly ? "同比" : "环比"}${wayZh}。`,
    };
  },
} satisfies MessageCatalogue;
