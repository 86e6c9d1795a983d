import type { Cell } from "@/lib/engines/engine";
import { type CellStyle, formatCell } from "../format";
import type { Bilingual, Locale } from "../locale";
import { type Message, render } from ".";
import type { MessageCatalogue } from "./catalogue";
import { both, count, counted, listOf, opening } from "./query/words";

/** The rows that share a place in a ranking, and their figure. */
export type Standing = { names: Message[]; others: number; value: Message };
type Point = { when: Message; value: Message };
type Over = { population?: Message };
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
type Leaders = Over & { of: Message; desc: boolean; time: boolean; first: Standing; next: Standing[] };
type Extremes = Over & {
  of: Message;
  by?: Message[];
  high: Standing;
  low: Standing;
  time: boolean;
  amongShown?: boolean;
};

const LONGEST_CELL = 80;

const en = (message: Message): string => render(message, "en");
const zh = (message: Message): string => render(message, "zh");
const percent = (share: number): string => formatCell(share, { type: "number", format: { style: "percent" } }, "en");

/** Ends a claim with the rows that it is about. */
function across(claim: Bilingual, { population }: Over, joint = ", across"): Bilingual {
  if (!population) return { en: `${claim.en}.`, zh: `${claim.zh}。` };
  return { en: `${claim.en}${joint} ${en(population)}.`, zh: `在${zh(population)}中，${claim.zh}。` };
}

function place({ names, others, value }: Standing, locale: Locale): string {
  const worded = names.map((name) => render(name, locale));
  if (locale === "en")
    return `${listOf(others ? [...worded, counted(others, "other")] : worded, locale)} (${en(value)})`;
  return `${others ? `${worded.join("、")}等${count(others + names.length)}项` : listOf(worded, locale)}（${zh(value)}）`;
}

function extreme(high: boolean, time: boolean): Bilingual {
  if (time) return high ? { en: "latest", zh: "最晚" } : { en: "earliest", zh: "最早" };
  return high ? { en: "highest", zh: "最高" } : { en: "lowest", zh: "最低" };
}

/** The sentences that say what a result shows. */
export const resultMessages = {
  "cell-text": ({ cells }: { cells: { cell: Cell; style: CellStyle }[] }) => {
    const text = (locale: Locale): string =>
      cells
        .map(({ cell, style }) => [...formatCell(cell, style, locale)])
        .map((letters) => letters.slice(0, LONGEST_CELL).join("") + (letters.length > LONGEST_CELL ? "…" : ""))
        .join(" / ");
    return { en: text("en"), zh: text("zh") };
  },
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
  "says-names": ({ of, values }: { of: Message; values: Message[] }) => ({
    en: `${opening(of)}: ${listOf(values.map(en), "en")}.`,
    zh: `${zh(of)}：${values.map(zh).join("、")}。`,
  }),
  "says-first-rows": ({ rows, population }: { rows: number; population: Message }) => ({
    en: `Showing ${count(rows)} of ${en(population)}.`,
    zh: `显示${zh(population)}中的${count(rows)}条。`,
  }),
  "says-nothing-to-rank": ({ population }: { population: Message }) => ({
    en: `Nothing was found to rank or list among ${en(population)}.`,
    zh: `在${zh(population)}中，没有可排名或列出的内容。`,
  }),
  "says-size": ({ rows, columns, ...over }: Over & { rows: number; columns: number }) =>
    rows === 0
      ? { en: "The result has no rows.", zh: "结果为空。" }
      : across(
          {
            en: `The result has ${counted(rows, "row")} and ${counted(columns, "column")}`,
            zh: `结果共${count(rows)}行、${columns}列`,
          },
          over,
          ", from",
        ),
  "says-distinct": ({
    of,
    values,
    rows,
    partial,
    ...over
  }: Over & { of: Message[]; values: Message[]; rows: number; partial?: boolean }) => {
    const more = rows > values.length;
    const [kinds, names] = [
      counted(rows, of.length > 1 ? "distinct combination" : "distinct value"),
      listOf(of.map(en), "en"),
    ];
    return across(
      {
        en: `${partial ? `Showing ${kinds} of ${names}` : `${names} ${of.length > 1 ? "have" : "has"} ${kinds}`} (${values.map(en).join(", ")}${more ? ", …" : ""})`,
        zh: `${listOf(of.map(zh), "zh")}${partial ? "的前" : "共有"}${count(rows)}种不同取值：${values.map(zh).join("、")}${more ? "等" : ""}`,
      },
      over,
      " across",
    );
  },
  "says-extremes": ({ of, by, high, low, time, amongShown, ...over }: Extremes) => {
    const [top, bottom] = [extreme(true, time), extreme(false, time)];
    const lead = amongShown
      ? { en: "Of these, ", zh: "所列各组里" }
      : by && { en: `By ${listOf(by.map(en), "en")}, `, zh: `按${listOf(by.map(zh), "zh")}看，` };
    return across(
      {
        en: `${lead ? lead.en + en(of) : opening(of)} is ${top.en} for ${place(high, "en")} and ${bottom.en} for ${place(low, "en")}`,
        zh: `${lead?.zh ?? ""}${zh(of)}${top.zh}的是${place(high, "zh")}，${bottom.zh}的是${place(low, "zh")}`,
      },
      over,
    );
  },
  "says-all-equal": ({ of, standing, ...over }: Over & { of: Message; standing: Standing }) =>
    across(
      { en: `${opening(of)} is the same for ${place(standing, "en")}`, zh: `${zh(of)}相同：${place(standing, "zh")}` },
      over,
    ),
  "says-leaders": ({ of, desc, time, first, next, ...over }: Leaders) => {
    const most = extreme(desc, time);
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
        en: `${opening(of)} is ${most.en} for ${place(first, "en")}${next.length > 0 ? `, followed by ${after("en")}` : ""}`,
        zh: `${zh(of)}${most.zh}的是${place(first, "zh")}${next.length > 0 ? `，其次是${after("zh")}` : ""}`,
      },
      over,
    );
  },
  "says-ranked-within": ({ of, desc, within }: { of: Message; desc: boolean; within: Message }) => ({
    en: `Showing the ${extreme(desc, false).en} ${en(of)} within each ${en(within)}, with any ties.`,
    zh: `显示每个${zh(within)}内${zh(of)}${extreme(desc, false).zh}的记录（含并列）。`,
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
  "says-groups-passing": ({ groups, where }: { groups: number; where: Message }) => ({
    en:
      groups === 0
        ? `There is no group where ${en(where)}.`
        : `There ${groups === 1 ? "is" : "are"} ${counted(groups, "group")} where ${en(where)}.`,
    zh: groups === 0 ? `没有${zh(where)}的分组。` : `${zh(where)}的分组有${count(groups)}个。`,
  }),
  "says-yes-or-no": ({
    yes,
    claim,
    among,
  }: {
    yes: boolean;
    claim: Message;
    among?: { matching: number; groups: number };
  }) => {
    if (among) {
      return {
        en: `${yes ? "Yes" : "No"}: ${en(claim)} in ${yes ? count(among.matching) : "none"} of ${counted(among.groups, "group")}.`,
        zh: `${yes ? "是" : "否"}：${count(among.groups)}个分组中，${zh(claim)}的有${count(among.matching)}个。`,
      };
    }
    return yes
      ? { en: `Yes, ${en(claim)}.`, zh: `是，${zh(claim)}。` }
      : { en: `No, it is not the case that ${en(claim)}.`, zh: `否，“${zh(claim)}”不成立。` };
  },
  "result-outdated": () => ({
    en: "The data has changed since this result was computed, so its other rows can't be read. Ask again for current figures.",
    zh: "该结果生成后数据已更新，无法再读取其余的行。请重新提问以获得最新结果。",
  }),
} satisfies MessageCatalogue;
