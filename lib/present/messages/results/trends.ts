import { count } from "../../counts";
import type { Bilingual } from "../../locale";
import { oneOf, type Things, thingsOf, unitOf } from "../../things";
import type { Message, MessageCatalogue } from "../catalogue";
import { opening } from "../query/words";
import { across, en, type Over, settingOf, wholePercent, within, zh } from "./claim";

export type Point = { when: Message; value: Message };

/** A change on the same period a year before or, with `since`, on that earlier one. `points` are of a percentage. With `part` it is on only as much of that period as this one has, and `was` is the figure then. */
export type Move = {
  sign: number;
  since?: Message;
  previous?: boolean;
  grain?: string;
  part?: boolean;
  was?: Message;
} & ({ relative: number } | { points: number } | { amount: Message });

/** A figure's name in a sentence. `counts` says what it counts, and `total` that it is a sum. */
export type Topic = { of: Message; counts?: Things; total?: boolean };

type Change = { of: Message; when?: Message; days?: boolean; size: Message; sign: number; yearly: boolean };

function sizeOf(move: Move): Bilingual {
  if ("amount" in move) return { en: en(move.amount), zh: zh(move.amount) };
  if ("relative" in move)
    return { en: wholePercent(Math.abs(move.relative)), zh: wholePercent(Math.abs(move.relative)) };
  const points = Number(Math.abs(move.points * 100).toPrecision(2));
  return { en: `${points} ${points === 1 ? "point" : "points"}`, zh: `${points}个百分点` };
}

function periodBefore({ previous, part, grain = "period" }: Pick<Move, "previous" | "part" | "grain">): Bilingual {
  if (!part) return previous ? { en: `the ${grain} before`, zh: "环比" } : { en: "a year before", zh: "同比" };
  return previous
    ? { en: `the same part of the ${grain} before`, zh: "较上期相同时段" }
    : { en: "the same part of the year before", zh: "较上年同期" };
}

/** ", up 35% on a year before", "，同比增长35%". */
export function moved(move?: Move): Bilingual {
  if (!move) return { en: "", zh: "" };
  const { sign, since, was } = move;
  const when = since ? { en: en(since), zh: `较${zh(since)}` } : periodBefore(move);
  const base = was ? { en: `${when.en} (${en(was)})`, zh: `${when.zh}（${zh(was)}）` } : when;
  if (sign === 0) return { en: `, level with ${base.en}`, zh: `，${base.zh.replace(/^较/, "与")}持平` };
  const size = sizeOf(move);
  const way = sign < 0 ? "下降" : "points" in move ? "上升" : "增长";
  return { en: `, ${sign > 0 ? "up" : "down"} ${size.en} on ${base.en}`, zh: `，${base.zh}${way}${size.zh}` };
}

const at = ({ when }: Point, days?: boolean): string => `${days ? "on" : "in"} ${en(when)}`;

/** Sentences about figures over time. */
export const trendMessages = {
  "says-latest": ({
    of,
    counts,
    total,
    last,
    move,
    days,
    setting,
  }: Over & Topic & { last: Point; move?: Move; days?: boolean }) => {
    const [where, change, things] = [settingOf(setting), moved(move), thingsOf(counts)];
    const claim = counts
      ? {
          en: `There ${en(last.value) === "1" ? `was 1 ${oneOf(counts).en}` : `were ${en(last.value)} ${things.en}`}${where.en}`,
          zh: `${where.zh}共有${zh(last.value)}${unitOf(counts)}${things.zh}`,
        }
      : {
          en: `${opening(of)}${where.en} ${total ? "came to" : "was"} ${en(last.value)}`,
          zh: `${where.zh}的${zh(of)}为${zh(last.value)}`,
        };
    return across({ en: `${claim.en} ${at(last, days)}${change.en}`, zh: zh(last.when) + claim.zh + change.zh }, {});
  },
  /** With no `high` or no `low`, that is the period just spoken of. */
  "says-high-and-low": ({
    high,
    low,
    periods,
    days,
  }: {
    high?: Point;
    low?: Point;
    periods: number;
    days?: boolean;
  }) => {
    const [top, bottom] = [high, low].map(
      (point) => point && { en: `${en(point.value)} ${at(point, days)}`, zh: `${zh(point.when)}的${zh(point.value)}` },
    );
    if (top && bottom)
      return { en: `The high was ${top.en}, and the low ${bottom.en}.`, zh: `最高为${top.zh}，最低为${bottom.zh}。` };
    return top
      ? {
          en: `That is the lowest of ${count(periods)} periods; the high was ${top.en}.`,
          zh: `这是${count(periods)}期中的最低值，最高为${top.zh}。`,
        }
      : {
          en: `That is the highest of ${count(periods)} periods; the low was ${bottom?.en}.`,
          zh: `这是${count(periods)}期中的最高值，最低为${bottom?.zh}。`,
        };
  },
  "says-led": ({
    of,
    counts,
    who,
    last,
    move,
    days,
    setting,
  }: Over & Topic & { who: Message; last: Point; move?: Move; days?: boolean }) => {
    const [where, change, things] = [settingOf(setting), moved(move), thingsOf(counts)];
    const lead = counts
      ? {
          en: `${where.en} ${at(last, days)} with ${en(last.value)} ${things.en}`,
          zh: `${things.zh}最多，有${zh(last.value)}${unitOf(counts)}`,
        }
      : {
          en: ` on ${en(of)}${where.en} ${at(last, days)} with ${en(last.value)}`,
          zh: `${zh(of)}最高，为${zh(last.value)}`,
        };
    return {
      en: `${en(who)} led${lead.en}${change.en}.`,
      zh: `${within({ ...setting, when: last.when })}${zh(who)}的${lead.zh}${change.zh}。`,
    };
  },
  "says-movers": ({ movers }: { movers: { who: Message; move: Move }[] }) => {
    const said = movers.map(({ who, move }) => {
      const [size, sign] = [sizeOf(move), move.sign > 0 ? "+" : "-"];
      return {
        en: `${en(who)} ${move.sign > 0 ? "rose" : "fell"} most (${sign}${size.en})`,
        zh: `${zh(who)}${move.sign > 0 ? "增幅" : "降幅"}最大（${sign}${size.zh}）`,
      };
    });
    return { en: `${said.map(({ en }) => en).join(", and ")}.`, zh: `${said.map(({ zh }) => zh).join("，")}。` };
  },
  "says-compared": ({ movers, yearly, part }: { movers: Message; yearly: boolean; part?: boolean }) => {
    const base = periodBefore({ previous: !yearly, part });
    return { en: `On ${base.en}, ${en(movers)}`, zh: `${base.zh}${part ? "" : "看"}，${zh(movers)}` };
  },
  "says-stands-at": ({ of, when, value, days }: Point & { of: Message; days: boolean }) => ({
    en: `The ${en(of)} stands at ${en(value)} ${days ? "on" : "in"} ${en(when)}.`,
    zh: `截至${zh(when)}，${zh(of)}为${zh(value)}。`,
  }),
  "says-so-far": ({ when, value, move }: Point & { move?: Move }) => ({
    en: `So far in ${en(when)} it is ${en(value)}${moved(move).en}.`,
    zh: `${zh(when)}至今为${zh(value)}${moved(move).zh}。`,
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
