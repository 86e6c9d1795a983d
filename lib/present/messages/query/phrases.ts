import type { Cell } from "@/lib/engines/engine";
import type { Filter, Grain, Show } from "@/lib/plan/plan";
import {
  aggregateWords,
  amongWords,
  asWritten,
  clausesWords,
  conditionWords,
  earlierWords,
  grainWords,
  measureWords,
  type NamedMeasure,
  showWords,
  valueWords,
} from "@/lib/plan/words";
import type { CellStyle } from "../../format";
import type { Bilingual } from "../../locale";
import { countOfThings, isNamed, thingsOf } from "../../things";
import type { Message, MessageCatalogue } from "../catalogue";
import { both, opening } from "./words";

export type MeasureLabel = NamedMeasure & { where?: Message };
type FilterWording = { column: string | Message; op: Filter["op"]; values: Message[]; more?: number; time?: boolean };

/** Parts of sentences, and the headings of columns. */
export const phraseMessages = {
  "filter-value": ({ cell, style }: { cell: Cell; style: CellStyle }) => valueWords(cell, style),
  "period-span": ({ from, to }: { from: string; to: string }) => ({
    en: `the period ${from} to ${to}`,
    zh: `${from}至${to}`,
  }),
  "filter-aggregate": ({ fn }: { fn: NonNullable<Filter["aggregate"]> }) => aggregateWords(fn),
  "filter-wording": ({ column, op, values, more, time }: FilterWording) =>
    conditionWords(typeof column === "string" ? asWritten(column) : both(column), op, values.map(both), more, time),
  "filter-earlier": ({ column, negative }: { column: string; negative: boolean }) => earlierWords(column, negative),
  "filter-among": ({ columns, step }: { columns: string[]; step: string }) => amongWords(columns, step),
  "filter-clauses": ({ clauses }: { clauses: Message[][] }) => clausesWords(clauses.map((clause) => clause.map(both))),
  "plan-words": ({ en, zh }: Bilingual) => ({ en, zh }),
  "rows-where": ({ rows, where, noun, table }: { rows?: number; where: Message; noun?: string; table?: string }) => {
    const some = rows === undefined ? thingsOf({ noun }) : countOfThings(rows, { noun });
    return {
      en: `the ${some.en}${table ? ` of ${table}` : ""} where ${both(where).en}`,
      zh: `${table ? `${table}中` : ""}${both(where).zh}的${some.zh}`,
    };
  },
  "rows-of-table": ({ rows, table, noun }: { rows?: number; table: string; noun?: string }) => {
    const some = rows === undefined ? thingsOf({ noun }) : countOfThings(rows, { noun });
    const all = `${rows === 1 ? "the" : "all"} ${some.en}`;
    return isNamed({ noun })
      ? { en: all, zh: `全部${some.zh}` }
      : { en: `${all} of ${table}`, zh: `${table}的全部${some.zh}` };
  },
  "measure-label": ({ where, ...label }: MeasureLabel) => measureWords(label, where && both(where)),
  "show-label": ({ show, of, window }: { show: Show; of: Message; window?: number }) =>
    showWords(show, both(of), window),
  "grain-label": ({ column, grain, fiscal }: { column: string; grain: Grain; fiscal?: boolean }) =>
    grainWords(column, grain, fiscal),
  "row-total-label": () => ({ en: "Total", zh: "合计" }),
  "filter-matching": ({ table, negative }: { table: string; negative: boolean }) => ({
    en: `there is ${negative ? "no" : "a"} match in ${table}`,
    zh: `在${table}中${negative ? "没有" : "有"}对应项`,
  }),
  heading: ({ of }: { of: Message }) => ({ en: opening(of), zh: both(of).zh }),
  "answer-label": () => ({ en: "answer", zh: "结论" }),
  "matching-label": () => ({ en: "matching", zh: "符合条件数" }),
  "out-of-label": () => ({ en: "out of", zh: "总数" }),
  "pivot-label": ({ value, of }: { value: Message; of: Message }) => ({
    en: `${both(value).en}: ${both(of).en}`,
    zh: `${both(value).zh}：${both(of).zh}`,
  }),
} satisfies MessageCatalogue;
