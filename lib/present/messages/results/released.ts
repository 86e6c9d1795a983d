import { count, counted } from "../../counts";
import type { Message, MessageCatalogue } from "../catalogue";
import { both, listOf, opening } from "../query/words";
import { across, en, type Over, percent, zh } from "./claim";
import type { Point } from "./trends";

type Trend = Over & {
  of: Message;
  first: Point;
  last: Point;
  peak?: Point;
  sign: number;
  relative?: number;
  days: boolean;
};

/** Sentences that only stored results still hold. */
export const releasedMessages = {
  figure: ({
    value,
    matching,
    total,
    share,
  }: {
    value: Message;
    matching?: number;
    total?: number;
    share?: number;
  }) => {
    if (matching !== undefined && total !== undefined) {
      return {
        en: `${en(value)}, ${count(matching)} of ${count(total)}`,
        zh: `${zh(value)}，即${count(total)}条中的${count(matching)}条`,
      };
    }
    return share === undefined
      ? both(value)
      : { en: `${en(value)}, ${percent(share)} of the total`, zh: `${zh(value)}，占总计的${percent(share)}` };
  },
  "figure-out-of": ({ matching, total }: { matching: number; total: number }) => ({
    en: `${count(matching)} of ${count(total)}, ${percent(matching / total)}`,
    zh: `${count(matching)}，占${count(total)}条的${percent(matching / total)}`,
  }),
  "says-figures": ({
    figures,
    subject,
    ...over
  }: Over & { figures: { label: Message; value: Message }[]; subject?: Message }) => {
    const claims = figures.map(
      ({ label, value }, at) => `${at === 0 && !subject ? opening(label) : en(label)} is ${en(value)}`,
    );
    const plain = figures.length === 1 && !claims[0]?.includes(", ");
    return across(
      {
        en: (subject ? `For ${en(subject)}, ` : "") + listOf(claims, "en"),
        zh:
          (subject ? `${zh(subject)}的` : "") +
          figures.map(({ label, value }) => `${zh(label)}为${zh(value)}`).join("，"),
      },
      over,
      plain ? " across" : ", across",
    );
  },
  "says-row-count": ({ rows, where, table, of }: { rows: number; where?: Message; table: string; of?: number }) => {
    if (!where) return { en: `${table} has ${counted(rows, "row")}.`, zh: `${table}共有${count(rows)}条记录。` };
    if (rows === 0) return { en: `There are no rows where ${en(where)}.`, zh: `没有${zh(where)}的记录。` };
    return {
      en: `There ${rows === 1 ? "is" : "are"} ${counted(rows, "row")} where ${en(where)}${of ? `, ${percent(rows / of)} of the ${count(of)} in ${table}` : ""}.`,
      zh: `${zh(where)}的记录共${count(rows)}条${of ? `，占${table}全部${count(of)}条的${percent(rows / of)}` : ""}。`,
    };
  },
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
} satisfies MessageCatalogue;
