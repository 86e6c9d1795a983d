import { counted } from "../../counts";
import type { MessageCatalogue } from "../catalogue";
import { listOf, note } from "./wording";

type Columns = { columns: string[] };

export const reshapeMessages = {
  "title-unit": note(({ unit }: { unit: string }) => ({
    en: `The title gives the unit as ${unit}. The figures are as written, not multiplied.`,
    zh: `标题注明单位为${unit}。数值按原样保留，未作换算。`,
  })),
  stacked: note(({ sheets, column }: { sheets: string[]; column: string }) => ({
    en: `Stacked ${counted(sheets.length, "sheet")} (${listOf(sheets).en}); "${column}" says which each row is from.`,
    zh: `已合并 ${sheets.length} 个工作表（${listOf(sheets).zh}），“${column}”列注明每行的来源。`,
  })),
  "summary-sheet": note(({ sheet }: { sheet: string }) => ({
    en: `Set aside the sheet "${sheet}", whose figures are the sum of the others.`,
    zh: `工作表“${sheet}”是其余各表之和，已排除。`,
  })),
  unpivoted: note(
    ({ columns, year, factor, scaled }: Columns & { year?: number; factor: number; scaled?: string[] }) => ({
      en: `Turned ${counted(columns.length, "period column")} (${listOf(columns).en}) into rows with a date${year ? `, starting in ${year}` : ""}.${factor === 1 || scaled?.length === 0 ? "" : ` The figures${scaled ? ` of ${listOf(scaled).en}` : ""} were multiplied by ${factor.toLocaleString("en")}.`}`,
      zh: `已将 ${columns.length} 个期间列（${listOf(columns).zh}）转为带日期的行${year ? `，起始年份为 ${year} 年` : ""}。${factor === 1 || scaled?.length === 0 ? "" : `${scaled ? `${listOf(scaled).zh}的` : ""}数值已乘以 ${factor.toLocaleString("zh")}。`}`,
    }),
  ),
  "total-columns": note(({ columns }: Columns) => ({
    en: `Set aside ${counted(columns.length, "column")} that the periods add up to: ${listOf(columns).en}.`,
    zh: `${listOf(columns).zh}是各期之和，已排除。`,
  })),
  "total-columns-kept": note(({ columns }: Columns) => ({
    en: `Kept ${listOf(columns).en}, which the periods do not add up to. The figure repeats for each period, so do not sum it.`,
    zh: `${listOf(columns).zh}不等于各期之和，已保留。其数值在每一期重复出现，请勿求和。`,
  })),
  "figures-once": note(({ columns }: Columns) => ({
    en: `${listOf(columns).en}: the figure is for all the periods, so it stands on the first period's row alone and counts once.`,
    zh: `${listOf(columns).zh}是整个期间的数值，只记在第一期那一行，求和时只计一次。`,
  })),
  "unit-converted": note(({ from, to, factor, columns }: Columns & { from: string; to: string; factor: number }) => ({
    en: `The title gives the unit as ${from}, and another as ${to}, so ${listOf(columns).en} was multiplied by ${factor.toLocaleString("en")}.`,
    zh: `此处单位为${from}，另有以${to}为单位的数据，${listOf(columns).zh}已乘以 ${factor.toLocaleString("zh")}，统一为${to}。`,
  })),
  appended: note(({ file, replacing }: { file: string; replacing: boolean }) => ({
    en: `Appended the rows of ${file}${replacing ? ", in place of any that they overlap" : ""}.`,
    zh: `已追加 ${file} 的数据${replacing ? "，并替换与之重叠的行" : ""}。`,
  })),
  "columns-mapped": note(({ renames }: { renames: { from: string; to: string }[] }) => ({
    en: `Read ${renames.map(({ from, to }) => `"${from}" as "${to}"`).join(", ")}.`,
    zh: `已将${renames.map(({ from, to }) => `“${from}”对应到“${to}”`).join("，")}。`,
  })),
  "columns-changed": note(({ added, removed }: { added: string[]; removed: string[] }) => ({
    en: [
      added.length > 0 && `New in this file: ${listOf(added).en}.`,
      removed.length > 0 && `Not in this file: ${listOf(removed).en}.`,
    ]
      .filter(Boolean)
      .join(" "),
    zh: [
      added.length > 0 && `此文件新增了${listOf(added).zh}。`,
      removed.length > 0 && `此文件没有${listOf(removed).zh}。`,
    ]
      .filter(Boolean)
      .join(""),
  })),
} satisfies MessageCatalogue;
