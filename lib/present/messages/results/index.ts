import type { ColumnRef } from "@/lib/datasets/meanings";
import type { Cell } from "@/lib/engines/engine";
import { count, counted } from "../../counts";
import { type CellStyle, formatCell } from "../../format";
import type { Locale } from "../../locale";
import type { Message } from "..";
import type { MessageCatalogue } from "../catalogue";
import { both, listOf, opening } from "../query/words";
import { across, en, type Over, percent, zh } from "./claim";

import { comparisonMessages } from "./comparisons";

const LONGEST_CELL = 80;

/** The sentences that say what a result shows. */
export const resultMessages = {
  ...comparisonMessages,
  "cell-text": ({ cells }: { cells: { cell: Cell; style: CellStyle; named?: string }[] }) => {
    const text = (locale: Locale): string =>
      cells
        .map(({ cell, style, named }) => [...`${named ? `${named} = ` : ""}${formatCell(cell, style, locale)}`])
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
  "says-scatter": ({ x, y, r, ...over }: Over & { x: string; y: string; r: number }) => {
    const figure = `r = ${r.toFixed(2)}`;
    const claim =
      Math.abs(r) < 0.1
        ? {
            en: `${y} has almost no linear relation with ${x} (${figure})`,
            zh: `${y}与${x}几乎没有线性关系（${figure}）`,
          }
        : {
            en: `${y} tends to ${r > 0 ? "rise" : "fall"} as ${x} rises (${figure})`,
            zh: `${x}越高，${y}往往越${r > 0 ? "高" : "低"}（${figure}）`,
          };
    return across(claim, over);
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
  "says-unused": ({ table, column, values, total }: ColumnRef & { values: Message[]; total: number }) => {
    const others = total - values.length;
    const named = [...values.map(en), ...(others > 0 ? [counted(others, "other")] : [])];
    return {
      en: `In ${table}, ${column} ${listOf(named, "en")} ${total === 1 ? "has" : "have"} none of these rows, and so ${total === 1 ? "is" : "are"} not shown.`,
      zh: `${table}中${column}为${values.map(zh).join("、")}${others > 0 ? `等${count(total)}项` : ""}的没有相应记录，因此未列出。`,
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
