import type { ColumnRef } from "@/lib/datasets/meanings";
import type { TimeGrain } from "@/lib/plan/periods";
import { grainName } from "@/lib/plan/words";
import type { MessageCatalogue } from "./catalogue";

export const meaningMessages = {
  "meaning-no-column": ({ table, column }: ColumnRef) => ({
    en: `There is no column "${column}" in a table "${table}".`,
    zh: `表“${table}”中没有名为“${column}”的列。`,
  }),
  "meaning-twice": ({ name }: { name: string }) => ({
    en: `"${name}" is already defined. Change or remove the existing one.`,
    zh: `“${name}”已有定义，请修改或移除原有的那一项。`,
  }),
  "meaning-is-column": ({ word }: { word: string }) => ({
    en: `"${word}" is the name of another column, so it can't be a synonym.`,
    zh: `“${word}”是另一列的列名，不能用作同义词。`,
  }),
  "meaning-no-value": ({ column, typed, values }: { column: string; typed: string; values: string[] }) => ({
    en: `${column} has no value "${typed}". The nearest are: ${values.join(", ")}.`,
    zh: `${column}中没有“${typed}”，最接近的是：${values.join("、")}。`,
  }),
  "meaning-role-type": ({ column }: ColumnRef) => ({
    en: `This role needs a number column, and "${column}" is not one.`,
    zh: `该角色需要数值列，而“${column}”不是。`,
  }),
  "meaning-nested-metric": ({ name }: { name: string }) => ({
    en: `The metric "${name}" must be made of columns, not of another metric.`,
    zh: `指标“${name}”必须由列构成，不能引用另一个指标。`,
  }),
  "meaning-earlier-result": () => ({
    en: "A metric or a default filter can't depend on an earlier result, which belongs to one chat.",
    zh: "指标和默认筛选不能依赖之前的结果，因为结果只属于某个对话。",
  }),
  "meaning-wrong-type": ({ column, needs }: { column: string; needs: "numbers" | "dates" | "text" }) => ({
    en: `“${column}” must hold ${needs} for this.`,
    zh: `“${column}”必须是${{ numbers: "数值", dates: "日期", text: "文本" }[needs]}列。`,
  }),
  "meaning-same-column": () => ({ en: "Choose two different columns.", zh: "请选择两个不同的列。" }),
  "meaning-not-repeated": ({ column, per }: { column: string; per: string }) => ({
    en: `“${column}” differs between the lines of one “${per}”, so it can't be counted once for each.`,
    zh: `同一个“${per}”的各行中“${column}”并不相同，因此不能只计一次。`,
  }),
  "saved-name-taken": ({ name }: { name: string }) => ({
    en: `The name “${name}” is already in use. Choose another.`,
    zh: `名称“${name}”已被使用，请换一个。`,
  }),
  "saved-unknown": ({ name }: { name: string }) => ({
    en: `Nothing is saved under the name “${name}”.`,
    zh: `没有名为“${name}”的已保存表或计算列。`,
  }),
  "saved-too-many": ({ most }: { most: number }) => ({
    en: `A dataset holds up to ${most} saved tables. Delete one first.`,
    zh: `每个数据集最多保存 ${most} 张表，请先删除一张。`,
  }),
  "saved-in-use": ({ names }: { names: string[] }) => ({
    en: `Nothing was changed, because these would stop working: ${names.join(", ")}.`,
    zh: `未作更改，否则以下内容将无法使用：${names.join("、")}。`,
  }),
  "side-by-side": ({ tables, dates = [] }: { tables: string[]; dates?: string[] }) => ({
    en: `${tables.join(" and ")} were each totalled by themselves and set side by side${dates[1] ? `, with ${dates.join(" matched to ")}` : ""}.`,
    zh: `${tables.join("和")}分别汇总后并列显示${dates[1] ? `，${dates.join("对应")}` : ""}。`,
  }),
  "side-by-side-unshared": ({ table, column }: ColumnRef) => ({
    en: `${table} has nothing that matches "${column}", so its figures can't be split or filtered by it. Use a column that the tables share, or filter one measure only. Shared columns are set in the dataset's Meanings tab.`,
    zh: `${table}中没有与“${column}”对应的列，无法按它拆分或筛选。请改用两表共有的列，或只筛选其中一个指标。共有的列可在数据集的“业务含义”页中设置。`,
  }),
  "side-by-side-grain": ({ column, grain }: { column: string; grain: TimeGrain }) => ({
    en: `One of the tables is kept by ${grain}, so a filter on "${column}" must take whole ${grain}s.`,
    zh: `其中一张表按${grainName(grain).zh}记录，因此对“${column}”的筛选必须取完整的周期。`,
  }),
  "side-by-side-rate": () => ({
    en: "A share of rows can't stand beside another table's figures. Write it as a formula of counts.",
    zh: "行数占比不能与另一张表的数字并列，请改写为计数的公式。",
  }),
  "meaning-same-table": () => ({
    en: "Choose two different tables.",
    zh: "请选择两张不同的表。",
  }),
  "meaning-key-types": ({ from, to }: { from: ColumnRef; to: ColumnRef }) => ({
    en: `"${from.column}" and "${to.column}" have different types, so their values can't match. Change one column's type first.`,
    zh: `“${from.column}”与“${to.column}”的类型不同，无法匹配。请先修改其中一列的类型。`,
  }),
  "meaning-key-repeats": ({ table, column, repeats }: ColumnRef & { repeats: number }) => ({
    en: `"${column}" is not a key of ${table}: it has repeated values (${repeats.toLocaleString("en")}), so a join would count rows twice. Try the relation the other way round.`,
    zh: `“${column}”不是 ${table} 的唯一键：有 ${repeats.toLocaleString("zh")} 行取值重复，连接后会重复计数。可以尝试反向关联。`,
  }),
} satisfies MessageCatalogue;
