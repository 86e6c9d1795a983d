import type { ColumnRef } from "@/lib/datasets/meanings";
import type { Cell } from "@/lib/engines/engine";
import { count, counted } from "../../counts";
import { type CellStyle, formatBrief, formatCell } from "../../format";
import type { Locale } from "../../locale";
import { countOfThings, nounIn, type Things } from "../../things";
import type { Message, MessageCatalogue } from "../catalogue";
import { listOf, opening } from "../query/words";
import { across, en, type Over, zh } from "./claim";
import { comparisonMessages } from "./comparisons";
import { figureMessages } from "./figures";
import { membershipMessages } from "./memberships";
import { releasedMessages } from "./released";
import { trendMessages } from "./trends";

const LONGEST_CELL = 80;

/** `named` is the column of a cell that would mean nothing by itself. */
type Shown = { cell: Cell; style: CellStyle; named?: string; brief?: boolean };

function cellWords({ cell, style, named, brief }: Shown, locale: Locale): string {
  const text = (brief ? formatBrief : formatCell)(cell, style, locale);
  if (!named) return text;
  if (locale === "zh") return `${named}为${cell === null ? "空" : text}`;
  return typeof cell === "number" || cell === null ? `${named} ${text}` : `${named}: ${text}`;
}

/** The sentences that say what a result shows. */
export const resultMessages = {
  ...comparisonMessages,
  ...figureMessages,
  ...releasedMessages,
  ...membershipMessages,
  ...trendMessages,
  "based-on": ({ population }: { population: Message }) => ({
    en: `Based on ${en(population)}.`,
    zh: `基于${zh(population)}。`,
  }),
  populations: ({ all }: { all: Message[] }) => ({ en: all.map(en).join("; "), zh: all.map(zh).join("；") }),
  "cell-text": ({ cells }: { cells: Shown[] }) => {
    const text = (locale: Locale): string =>
      cells
        .map((shown) => [...cellWords(shown, locale)])
        .map((letters) => letters.slice(0, LONGEST_CELL).join("") + (letters.length > LONGEST_CELL ? "…" : ""))
        .join(" / ");
    return { en: text("en"), zh: text("zh") };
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
  "says-first-rows": ({ rows, things, population }: Over & { rows: number; things?: Things }) =>
    across(
      { en: `The first ${countOfThings(rows, things).en}`, zh: `以下是前${countOfThings(rows, things).zh}` },
      { population },
      " of",
    ),
  "says-nothing-to-rank": (over: Over) =>
    across({ en: "Nothing was found to rank or list", zh: "没有可排名或列出的内容" }, over, " among"),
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
    const noun = of.length === 1 && of[0] && !partial ? nounIn(en(of[0])) : undefined;
    if (noun) {
      const all = countOfThings(rows, { noun });
      const named = more ? [...values.map(en), counted(rows - values.length, "other")] : values.map(en);
      return across(
        { en: `${all.en}: ${listOf(named, "en")}`, zh: `共${all.zh}：${values.map(zh).join("、")}${more ? "等" : ""}` },
        over,
      );
    }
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
    // The figures follow, and say it better than the test does.
    return yes ? { en: "Yes.", zh: "是。" } : { en: "No.", zh: "否。" };
  },
  "texts-shortened": ({ exportable }: { exportable: boolean }) => ({
    en: `Very long texts are shortened here, and end in "…".${exportable ? " An export to CSV has them whole." : ""}`,
    zh: `过长的文本在此已截短，以“…”结尾。${exportable ? "导出的 CSV 含有完整内容。" : ""}`,
  }),
  "result-outdated": () => ({
    en: "The data has changed since this result was computed, so its other rows can't be read. Ask again for current figures.",
    zh: "该结果生成后数据已更新，无法再读取其余的行。请重新提问以获得最新结果。",
  }),
} satisfies MessageCatalogue;
