import type { NumberFormat } from "@/lib/datasets/dataset";
import type { Grain } from "@/lib/plan/plan";
import { count, counted } from "../../counts";
import type { Message, MessageCatalogue } from "../catalogue";
import { both, cellText, listOf } from "./words";

type OpenBins = { column: string; under?: number; from?: number; format?: NumberFormat };
type PartOf = { start: string; grain: Grain; fiscalStart?: number };
type SmallGroups = { groups: number; under: number; examples: Message[]; atLeast?: boolean };

const PARTS_OF_A_WHOLE = ["pie", "stacked", "100%", "waterfall"];

export const queryNoteMessages = {
  "value-read-as": ({ typed, column, values }: { typed: string; column: string; values: string[] }) => ({
    en: `"${typed}" was read as ${listOf(
      values.map((value) => `"${value}"`),
      "en",
    )} in ${column}.`,
    zh: `“${typed}”按${column}中的${listOf(
      values.map((value) => `“${value}”`),
      "zh",
    )}处理。`,
  }),
  "values-not-found": ({ column, typed }: { column: string; typed: string[] }) => ({
    en: `${column} has no value "${typed.join('" or "')}", so only the others were used.`,
    zh: `${column}中没有“${typed.join("”“")}”，只使用了其余的值。`,
  }),
  "cells-unread": ({ column, cells }: { column: string; cells: number }) => ({
    en: `${counted(cells, "cell")} of ${column} could not be read in the file, and ${cells === 1 ? "counts" : "count"} as blank.`,
    zh: `${column}中有${count(cells)}个单元格无法识别，已按空值处理。`,
  }),
  "placeholder-dates": ({ column }: { column: string }) => ({
    en: `${column} holds dates such as 9999-12-31 that stand for none. They are grouped as blank.`,
    zh: `${column}中有 9999-12-31 之类的占位日期，已归入空值。`,
  }),
  "compared-to-date": ({ lastDay }: { lastDay: string }) => ({
    en: `The last period runs to ${lastDay}, so it is compared with the same part of the earlier one.`,
    zh: `最后一期截至${lastDay}，因此与对比期的相同时段比较。`,
  }),
  "join-repeats-values": ({ column, one, many }: { column: string; one: string; many: string }) => ({
    en: `A row of ${one} matches several of ${many}, so its ${column} counts once for each.`,
    zh: `${one}的一行对应${many}中的多行，其${column}按对应的行数重复计入。`,
  }),
  "counted-once": ({ column, per }: { column: string; per: string }) => ({
    en: `${column} repeats on each line of its ${per}, so it counts once for each ${per}. If that is wrong, correct it under Meanings.`,
    zh: `${column}在同一${per}的各行中重复出现，因此每个${per}只计一次。如不符合实际，可在“含义”中更正。`,
  }),
  "grouped-by-item": ({ column }: { column: string }) => ({
    en: `${column} holds lists, so a row counts under each of its items, and under none if it is blank.`,
    zh: `${column}是多选内容：每行按所含的每一项分别计入，空白的行不计入任何一项。`,
  }),
  "groups-overlap": () => ({
    en: "Some belong to several groups and count in each, so the groups add up to more than the whole.",
    zh: "有些同时属于多个分组，在每组中都计入，因此各组之和大于总数。",
  }),
  "no-value-contains": ({ part, column }: { part: string; column: string }) => ({
    en: `No value of ${column} contains "${part}".`,
    zh: `${column}中没有包含“${part}”的值。`,
  }),
  "default-filter-applied": ({ where }: { where: Message }) => ({
    en: `The dataset's default filter applies: ${both(where).en}.`,
    zh: `已应用数据集的默认筛选：${both(where).zh}。`,
  }),
  "actuals-only": ({ where }: { where: Message }) => ({
    en: `Only the actuals count: ${both(where).en}. For a budget or a forecast, filter or group by that column.`,
    zh: `只统计实际数：${both(where).zh}。如需预算或预测，请按该列筛选或分组。`,
  }),
  "period-from-data": ({ column, latest }: { column: string; latest: string }) => ({
    en: `The period counts back from the latest ${column} in the data, ${latest.slice(0, 10)}.`,
    zh: `时间段以数据中最新的${column}（${latest.slice(0, 10)}）为准。`,
  }),
  "period-covered": ({ column, from, to }: { column: string; from: string; to: string }) => ({
    en: `${column} runs from ${from.slice(0, 10)} to ${to.slice(0, 10)} in this data.`,
    zh: `数据中${column}的范围是${from.slice(0, 10)}至${to.slice(0, 10)}。`,
  }),
  "column-all-blank": ({ column }: { column: string }) => ({
    en: `${column} is blank in every row.`,
    zh: `${column}列全部为空。`,
  }),
  "last-period-unfinished": ({ start, lastDay, ...cut }: PartOf & { lastDay: string }) => {
    const period = cellText(start, { type: "date", ...cut });
    return {
      en: `The data ends on ${lastDay}, so ${period.en} is unfinished and may not compare with whole periods.`,
      zh: `数据截至${lastDay}，${period.zh}尚不完整，不宜与完整周期直接比较。`,
    };
  },
  "first-period-partial": ({ start, firstDay, ...cut }: PartOf & { firstDay: string }) => {
    const [period, day] = [cellText(start, { type: "date", ...cut }), cellText(firstDay, { type: "datetime" })];
    return {
      en: `The data begins on ${day.en}, so it covers only part of ${period.en}, which may not compare with whole periods.`,
      zh: `数据始于${day.zh}，${period.zh}并不完整，不宜与完整周期直接比较。`,
    };
  },
  "period-cut": ({ start, ...cut }: PartOf) => {
    const period = cellText(start, { type: "date", ...cut });
    return {
      en: `The filter takes in only part of ${period.en}, so it may not compare with whole periods.`,
      zh: `筛选只包含${period.zh}的一部分，不宜与完整周期直接比较。`,
    };
  },
  "blanks-left-out": ({ column, rows }: { column: string; rows: number }) => ({
    en: `${counted(rows, "row")} with a blank ${column} ${rows === 1 ? "is" : "are"} left out.`,
    zh: `${count(rows)}条记录的${column}为空，未计入。`,
  }),
  "blanks-in-rate": ({ column, rows }: { column: string; rows: number }) => ({
    en: `The rate's total includes ${counted(rows, "row")} with a blank ${column}.`,
    zh: `比例的分母包含${count(rows)}条${column}为空的记录。`,
  }),
  "shares-of-mixed-signs": () => ({
    en: "Some parts are negative and some positive, so a share can be under 0% or over 100%.",
    zh: "各部分有正有负，占比可能小于0%或大于100%。",
  }),
  "groups-spelled-alike": ({ column, values }: { column: string; values: string[] }) => ({
    en: `${column} has values that differ only in case or width, such as "${values.join('" and "')}". They are separate groups here.`,
    zh: `${column}中有仅大小写或全半角不同的值，如“${values.join("”和“")}”，此处按不同分组统计。`,
  }),
  "blanks-not-ranked": ({ column }: { column: string }) => ({
    en: `Any rows with a blank ${column} are not ranked.`,
    zh: `${column}为空的记录不参与排名。`,
  }),
  "small-groups": ({ groups, under, examples, atLeast }: SmallGroups) => {
    const names = examples.map(both);
    const more = groups > names.length;
    return {
      en: `${atLeast ? "At least " : ""}${counted(groups, "group")} ${groups === 1 ? "has" : "have"} fewer than ${under} rows (${names.map(({ en }) => en).join(", ")}${more ? ", …" : ""}), so one row can change ${groups === 1 ? "its" : "their"} figures a lot.`,
      zh: `${atLeast ? "至少" : ""}有${count(groups)}组不足${under}条记录（${names.map(({ zh }) => zh).join("、")}${more ? "等" : ""}），结果易受个别记录影响。`,
    };
  },
  "sum-of-identifiers": ({ column }: { column: string }) => ({
    en: `${column} looks like a label, not an amount, so adding its values may mean nothing. Did you want a count?`,
    zh: `${column}看起来是标识而非数量，对它加总可能没有意义。是否想要计数？`,
  }),
  "sum-of-percentages": ({ column }: { column: string }) => ({
    en: `${column} holds percentages, which rarely add up. An average or a ratio of sums may be what you want.`,
    zh: `${column}是百分比，直接相加通常没有意义，可考虑平均值或合计之比。`,
  }),
  "percentile-approximate": () => ({
    en: "Medians and percentiles are estimates on this engine.",
    zh: "该引擎上的中位数和百分位数为近似值。",
  }),
  "bins-open-ended": ({ column, under, from, format }: OpenBins) => {
    const [low, high] = [under, from].map((edge) =>
      edge === undefined ? undefined : cellText(edge, { type: "number", format }),
    );
    const en = [
      low && `the first bin takes in every value under ${low.en}`,
      high && `the last bin takes in every value from ${high.en} up`,
    ];
    const zh = [low && `第一个区间包含所有小于${low.zh}的值`, high && `最后一个区间包含所有不小于${high.zh}的值`];
    return {
      en: `${column} has a long tail, so ${en.filter(Boolean).join(", and ")}. Set a bin width for equal bins throughout.`,
      zh: `${column}的分布有长尾，因此${zh.filter(Boolean).join("，")}。如需全部等宽，请指定区间宽度。`,
    };
  },
  "ties-kept": ({ limit, rows }: { limit: number; rows: number }) => ({
    en: `${count(rows)} rows are shown rather than ${count(limit)}, since they tie for the last place.`,
    zh: `因末位并列，显示${count(rows)}行而非${count(limit)}行。`,
  }),
  "no-earlier-period": () => ({
    en: "A change is blank where the period that it compares with has no rows.",
    zh: "对比期没有数据时，变化留空。",
  }),
  "chart-shows-part": ({ shown, rows }: { shown: number; rows: number }) => ({
    en: `The chart shows ${count(shown)} of the ${count(rows)} rows; the table has them all.`,
    zh: `图表只显示${count(rows)}行中的${count(shown)}行，完整结果见表格。`,
  }),
  "chart-shows-sample": ({ shown, rows }: { shown: number; rows: number }) => ({
    en: `The chart shows a sample of ${count(shown)} of the ${count(rows)} rows.`,
    zh: `图表显示的是从${count(rows)}行中抽取的${count(shown)}行。`,
  }),
  "chart-wish-unmet": ({ kind }: { kind: string }) => ({
    en: `This result can't be drawn as the chart that was asked for (${kind}).${PARTS_OF_A_WHOLE.includes(kind) ? " That takes a few parts that add up to a known whole, as totals and counts do." : ""}`,
    zh: `该结果无法绘制成所要求的图表（${kind}）。${PARTS_OF_A_WHOLE.includes(kind) ? "这类图表要求各项数量不多，且能相加为已知的总量（如合计、计数）。" : ""}`,
  }),
} satisfies MessageCatalogue;
