import type { ColumnType } from "@/lib/engines/engine";
import { count } from "../../counts";
import type { Message, MessageCatalogue } from "../catalogue";
import { both, listOf } from "./words";

const TYPES = { integer: "整数", number: "数值", text: "文本", boolean: "是/否", date: "日期", datetime: "日期时间" };
type WrongType = { use: string; column: string; type: ColumnType };

export const planErrorMessages = {
  "no-such-table": ({ name, known }: { name: string; known: string[] }) => ({
    en: `There is no table "${name}". The tables are: ${known.join(", ")}.`,
    zh: `没有名为“${name}”的表。现有的表：${known.join("、")}。`,
  }),
  "no-such-column": ({ name, nearest }: { name: string; nearest: string[] }) => ({
    en: `There is no column "${name}". The nearest are: ${nearest.join(", ")}.`,
    zh: `没有名为“${name}”的列。最接近的有：${nearest.join("、")}。`,
  }),
  "no-such-metric": ({ name, known }: { name: string; known: string[] }) => ({
    en: `There is no metric "${name}". ${known.length > 0 ? `The metrics are: ${known.join(", ")}.` : "Use another fn."}`,
    zh: `没有名为“${name}”的指标。${known.length > 0 ? `现有指标：${known.join("、")}。` : "请改用其他 fn。"}`,
  }),
  "metric-of-other-table": ({ name, table }: { name: string; table: string }) => ({
    en: `The metric "${name}" is computed on the table ${table}. Ask for it in a plan on that table.`,
    zh: `指标“${name}”基于表 ${table} 计算，请在该表上查询。`,
  }),
  "metric-broken": ({ name }: { name: string }) => ({
    en: `The metric "${name}" no longer fits the data's columns. Mend it on the dataset's page.`,
    zh: `指标“${name}”与当前数据的列不再匹配，请在数据集页面修改。`,
  }),
  "word-fits-columns": ({ word, columns }: { word: string; columns: string[] }) => ({
    en: `"${word}" could mean ${listOf(columns, "en", "or")}. Which do you mean?`,
    zh: `“${word}”可能指${listOf(columns, "zh", "or")}。你指的是哪一列？`,
  }),
  "value-not-found": ({ typed, column }: { typed: string; column: string }) => ({
    en: `${column} has no value "${typed}". Which do you mean?`,
    zh: `${column}列中没有“${typed}”。你指的是哪一个？`,
  }),
  "table-not-related": ({ column, table, base }: { column: string; table: string; base: string }) => ({
    en: `${column} is in the table ${table}, and no confirmed key leads there from ${base}. Use one table, add a join, or confirm a key on the dataset's page.`,
    zh: `${column}在表 ${table} 中，而 ${base} 与它之间没有已确认的关联键。请只用一张表、添加 join，或在数据集页面确认关联。`,
  }),
  "join-repeats-rows": ({ column, many, one }: { column: string; many: string; one: string }) => ({
    en: `${column} is in ${many}, which has many rows for each row of ${one}, so a row of ${one} would be counted twice. Ask for it in a plan of its own on the table ${many}, or use ${column} only in a filter.`,
    zh: `${column}在表 ${many} 中，${one} 的一行对应其中多行，会被重复计算。请在表 ${many} 上单独查询，或只在筛选中使用${column}。`,
  }),
  "join-counts-twice": ({ fn, column, one, many }: { fn: string; column: string; one: string; many: string }) => ({
    en: `${fn} of ${column} would count a row of ${one} once for each of its rows in ${many}. Ask for it in a plan of its own on the table ${one}${fn === "count" ? ", or use count_distinct" : ""}.`,
    zh: `对${column}求 ${fn} 时，${one} 的一行会按它在 ${many} 中的行数重复计算。请在表 ${one} 上单独查询${fn === "count" ? "，或改用 count_distinct" : ""}。`,
  }),
  "key-not-unique": ({ table, column, other }: { table: string; column: string; other: string }) => ({
    en: `${column} repeats in ${table}, so a join would count rows of ${other} twice. Remove the repeats, or the key on the dataset's page.`,
    zh: `${column}在表 ${table} 中有重复值，关联后 ${other} 的行会被重复计算。请去除重复值，或在数据集页面移除该关联。`,
  }),
  "needs-number-column": ({ use, column, type }: WrongType) => ({
    en: `"${use}" needs a number column, and ${column} is ${type}.`,
    zh: `“${use}”需要数值列，而${column}是${TYPES[type]}列。`,
  }),
  "needs-date-column": ({ use, column, type }: WrongType) => ({
    en: `"${use}" needs a ${type === "date" ? "datetime" : "date"} column, and ${column} is ${type}. Leave "${use}" out, or use such a column.`,
    zh: `“${use}”需要${type === "date" ? "日期时间" : "日期"}列，而${column}是${TYPES[type]}列。请去掉“${use}”，或改用这类列。`,
  }),
  "value-of-wrong-type": ({ value, column, type }: { value: string; column: string; type: ColumnType }) => ({
    en: `${column} is ${type}, so "${value}" can't be compared with it. Give ${type === "boolean" ? "true or false" : "a plain number"}.`,
    zh: `${column}是${TYPES[type]}列，无法与“${value}”比较。请给出${type === "boolean" ? " true 或 false" : "数字"}。`,
  }),
  "period-unreadable": ({ value, column }: { value: string; column: string }) => ({
    en: `"${value}" is not a period of ${column}. Write 2024, 2024-Q1, 2024-03, 2024-03-15, latest_month, previous_month, last_3_months or year_to_date.`,
    zh: `“${value}”不是${column}的有效时间段。请写成 2024、2024-Q1、2024-03、2024-03-15、latest_month、previous_month、last_3_months 或 year_to_date。`,
  }),
  "filter-needs-values": ({ column, op }: { column: string; op: string }) => ({
    en: `The filter "${op}" on ${column} needs ${op === "between" ? 'two "values"' : 'one "value" ("values" is for in, not_in and between; for empty cells use the op "blank")'}.`,
    zh: `${column}上的筛选“${op}”需要${op === "between" ? "两个 values" : "一个 value（values 用于 in、not_in 和 between；筛选空值请用 blank）"}。`,
  }),
  "op-takes-no-such": ({ op, argument }: { op: string; argument: string }) => ({
    en: `"${op}" can't be used with "${argument}".`,
    zh: `“${op}”不能与“${argument}”一起使用。`,
  }),
  "columns-not-comparable": ({ column, other }: { column: string; other: string }) => ({
    en: `${column} and ${other} are of different types, so they can't be compared.`,
    zh: `${column}与${other}类型不同，无法比较。`,
  }),
  "formula-unreadable": ({ formula, near }: { formula: string; near: string }) => ({
    en: `The formula ${formula} can't be read ${near ? `at ${near}` : "to its end"}. Use column names in double quotes, numbers, + - * / and brackets.`,
    zh: `无法解析公式 ${formula}${near ? `（${near} 附近）` : ""}。请只使用带双引号的列名、数字、+ - * / 和括号。`,
  }),
  "in-step": ({ step, problem }: { step: string; problem: Message }) => ({
    en: `In the step "${step}": ${both(problem).en}`,
    zh: `步骤“${step}”：${both(problem).zh}`,
  }),
  "full-join-needs-keys": () => ({
    en: 'A full join needs "on", with equalities only.',
    zh: "full 连接需要 on，且只能使用相等条件。",
  }),
  "measure-needs": ({ fn, argument }: { fn: string; argument: string }) => ({
    en: `"${fn}" needs "${argument}".`,
    zh: `“${fn}”需要参数“${argument}”。`,
  }),
  "percentile-as-fraction": ({ p }: { p: number }) => ({
    en: `"p" is in percent, so ${p} is not taken. For the 90th percentile, write 90.`,
    zh: `p 以百分数表示，不能为 ${p}。如需第90百分位数，请写 90。`,
  }),
  "select-with-measures": ({ column }: { column: string }) => ({
    en: `"select" lists rows, so it can't be used with measures. Put ${column} in groupBy, or leave the measures out.`,
    zh: `select 用于列出明细，不能与度量同时使用。请把${column}放入 groupBy，或去掉度量。`,
  }),
  "rate-needs-filters": () => ({
    en: 'A rate needs "filters" of its own, which say what to count.',
    zh: "rate 需要自己的 filters，用来指明统计哪些记录。",
  }),
  "no-such-measure": ({ use, measures }: { use: string; measures: number }) => ({
    en: `"${use}" refers to a measure that the plan lacks. It has ${measures}, counted from 0.`,
    zh: `“${use}”引用了不存在的度量。查询中共有 ${measures} 个度量，从 0 开始编号。`,
  }),
  "not-in-result": ({ use, name, known }: { use: string; name: string; known: string[] }) => ({
    en: `"${use}" names ${name}, which is not among: ${known.join(", ") || "(no groups)"}. Add it to groupBy, or name one of these.`,
    zh: `“${use}”指定的${name}不在以下各列中：${known.join("、") || "（无分组）"}。请把它加入 groupBy，或改用其中一列。`,
  }),
  "show-needs-time": ({ show }: { show: string }) => ({
    en: `"${show}" needs a date column with a grain in groupBy${show === "moving_avg" ? "" : ", or a filter on one period"}.`,
    zh: `“${show}”需要在 groupBy 中加入带 grain 的日期列${show === "moving_avg" ? "" : "，或筛选某一个时间段"}。`,
  }),
  "show-needs-additive": ({ show }: { show: string }) => ({
    en: `"${show}" needs a count or a sum, since other measures don't add up to a total.`,
    zh: `“${show}”只适用于计数或求和，其他度量不能相加得到总计。`,
  }),
  "pivot-too-wide": ({ column, most }: { column: string; most: number }) => ({
    en: `${column} has more than ${most} values, too many to become columns. Filter it, or leave the pivot out.`,
    zh: `${column}的取值超过 ${most} 个，无法展开为列。请先筛选，或不使用透视。`,
  }),
  "earlier-lacks-column": ({ column }: { column: string }) => ({
    en: `The earlier result has no values of ${column} to filter by.`,
    zh: `之前的结果中没有可用于筛选的${column}取值。`,
  }),
  "earlier-not-one-value": ({ count: values }: { count: number }) => ({
    en: `A bound must be one value, and the earlier result has ${count(values)}.`,
    zh: `比较的界限必须是单个值，而之前的结果中有 ${count(values)} 个。`,
  }),
  "earlier-too-long": ({ rows }: { rows: number }) => ({
    en: `Only the first ${count(rows)} rows of the earlier result can be read again. Ask that question anew, or use fewer of its rows.`,
    zh: `之前的结果只有前 ${count(rows)} 行可以再次读取。请重新提问，或只使用其中一部分。`,
  }),
  "role-unfilled": ({ roles }: { roles: string[] }) => ({
    en: `No table has columns for: ${roles.join(", ")}. Set the roles on the dataset's page, or use the query tool.`,
    zh: `没有表包含这些角色的列：${roles.join("、")}。请在数据集页面设置角色，或改用 query 工具。`,
  }),
} satisfies MessageCatalogue;
