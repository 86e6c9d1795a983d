import type { CleanStep, Spellings } from "@/lib/plan/plan";
import { count, counted } from "../counts";
import type { Bilingual } from "../locale";
import type { Message, MessageCatalogue } from "./catalogue";
import { listOf } from "./ingest/wording";
import { both } from "./query/words";

export type FindingKind = "duplicates" | "keys" | "spellings" | "impossible" | "placeholder" | "backwards" | "blanks";
type FindingWords = {
  kind: FindingKind;
  table: string;
  columns: string[];
  rows: number;
  names?: { count: number; examples: Spellings; new: boolean };
};
type StepWords = Omit<CleanStep, "spellings" | "apart" | "filters"> & { merged?: number; where?: Message };

const TYPES = {
  text: { en: "text", zh: "文本" },
  number: { en: "numbers", zh: "数值" },
  integer: { en: "whole numbers", zh: "整数" },
  date: { en: "dates", zh: "日期" },
  datetime: { en: "dates with times", zh: "日期时间" },
};

function partWords({ part, value, separator = String(value) }: StepWords): Bilingual {
  return {
    domain: { en: "the domain", zh: "域名" },
    before: { en: `what is before "${separator}"`, zh: `“${separator}”之前的部分` },
    after: { en: `what is after "${separator}"`, zh: `“${separator}”之后的部分` },
    first: { en: `the first ${value} characters`, zh: `前 ${value} 个字符` },
    last: { en: `the last ${value} characters`, zh: `后 ${value} 个字符` },
    number: { en: "the number", zh: "数字" },
    pattern: { en: `what matches ${value}`, zh: `匹配 ${value} 的部分` },
  }[part ?? "domain"];
}

function dedupeWords({ columns = [], column, keep }: StepWords): Bilingual {
  const key = listOf(columns, false);
  const by = columns[0] ? { en: ` by ${key.en}`, zh: `按${key.zh}` } : { en: "", zh: "" };
  if (keep === "repeated") return { en: `Keep only rows that are duplicated${by.en}`, zh: `只看${by.zh}重复的行` };
  const last = keep === "last";
  const which = column
    ? { en: `the ${last ? "highest" : "lowest"} ${column}`, zh: `${column}${last ? "最大" : "最小"}的一行` }
    : { en: "the last", zh: "最后一行" };
  const said = columns[0] && (column || last);
  return {
    en: `Remove duplicates${by.en}${said ? `, keeping ${which.en}` : ""}`,
    zh: `${by.zh}去重${said ? `，保留${which.zh}` : ""}`,
  };
}

function stepWords(step: StepWords): Bilingual {
  const { column = "", value, separator, merged, from } = step;
  const [made, columns] = [listOf(step.as ?? [], false), listOf(step.columns ?? [column], false)];
  const where = step.where ? both(step.where) : undefined;
  const as = (en: string, zh: string): Bilingual => ({
    en: made.en ? `${en} ${step.op === "split" ? "into" : "as"} ${made.en}` : en,
    zh: made.zh ? `${zh}，得到${made.zh}` : zh,
  });
  switch (step.op) {
    case "dedupe":
      return dedupeWords(step);
    case "merge":
      return {
        en: `Merge spellings in ${column}${merged === undefined ? "" : ` (${counted(merged, "name")})`}`,
        zh: `合并${column}的不同写法${merged === undefined ? "" : `（${count(merged)} 组）`}`,
      };
    case "replace": {
      const old = step.values?.length ? listOf(step.values.map(String)) : undefined;
      const to = value === undefined || value === "" ? { en: "a blank", zh: "空值" } : listOf([String(value)]);
      return {
        en: `Replace ${old ? `${old.en} in ` : ""}${column} with ${to.en}${where ? ` where ${where.en}` : ""}`,
        zh: `${where ? `${where.zh}时，` : ""}把${column}${old ? `中的${old.zh}` : ""}替换为${to.zh}`,
      };
    }
    case "fill": {
      const to = value === undefined ? { en: "the value above", zh: "上一行的值" } : listOf([String(value)]);
      return { en: `Fill blanks in ${column} with ${to.en}`, zh: `用${to.zh}填充${column}的空值` };
    }
    case "split":
      return as(`Split ${column} at "${separator}"`, `按“${separator}”拆分${column}`);
    case "unlist":
      return { en: `Split ${column} at "${separator}" into rows`, zh: `按“${separator}”把${column}拆成多行` };
    case "extract":
      return as(`Extract ${partWords(step).en} from ${column}`, `提取${column}中的${partWords(step).zh}`);
    case "bucket": {
      const names = listOf(
        (step.buckets ?? []).map(({ name }) => name),
        false,
      );
      return { en: `Bucket ${column} into ${names.en}`, zh: `把${column}分为${names.zh}` };
    }
    case "formula":
      return { en: `Add ${made.en} = ${step.formula}`, zh: `新增列 ${made.zh} = ${step.formula}` };
    case "rename":
      return { en: `Rename ${column} to ${made.en}`, zh: `把${column}改名为${made.zh}` };
    case "retype": {
      const type = TYPES[step.type ?? "text"];
      return { en: `Read ${column} as ${type.en}`, zh: `把${column}转为${type.zh}` };
    }
    case "hide":
      return { en: `Hide ${columns.en}`, zh: `隐藏${columns.zh}` };
    case "drop":
      return { en: `Drop rows where ${where?.en}`, zh: `删除${where?.zh}的行` };
    case "lookup":
      return { en: `Look up ${columns.en} in ${from} by ${column}`, zh: `按${column}从 ${from} 查找${columns.zh}` };
  }
}

function spellingsWords({ columns: [column], rows, names }: FindingWords): Bilingual {
  const [first] = names?.examples ?? [];
  const example = listOf(first ? [first.name, ...first.values] : []);
  const groups = names?.count ?? 0;
  return {
    en: `${column} has ${names?.new ? "new" : "several"} spellings of ${counted(groups, "name")} (${counted(rows, "row")}), such as ${example.en}.`,
    zh: `${column}中有 ${count(groups)} 个名称${names?.new ? "出现了新的写法" : "有多种写法"}（${count(rows)} 行），如${example.zh}。`,
  };
}

function findingWords(finding: FindingWords): Bilingual {
  const { table, columns } = finding;
  const [[column, other], rows, n] = [columns, counted(finding.rows, "row"), count(finding.rows)];
  switch (finding.kind) {
    case "duplicates":
      return { en: `${table} has ${counted(finding.rows, "duplicate row")}.`, zh: `${table} 有 ${n} 行完全重复。` };
    case "keys":
      return {
        en: `${column} is repeated in ${rows}, though it should be unique.`,
        zh: `有 ${n} 行的${column}与其他行重复。`,
      };
    case "spellings":
      return spellingsWords(finding);
    case "impossible":
      return { en: `${column} has an impossible value in ${rows}.`, zh: `${column}有 ${n} 行的值不可能成立。` };
    case "placeholder":
      return { en: `${column} has a placeholder date in ${rows}.`, zh: `${column}有 ${n} 行是占位日期。` };
    case "backwards":
      return { en: `${column} is before ${other} in ${rows}.`, zh: `有 ${n} 行的${column}早于${other}。` };
    case "blanks":
      return { en: `${column} is blank in ${rows}.`, zh: `${column}有 ${n} 行为空。` };
  }
}

export const cleaningMessages = {
  "clean-step": stepWords,
  "cleaned-for-answer": ({ steps }: { steps: Message[] }) => ({
    en: `For this answer only: ${steps.map((step) => both(step).en).join("; ")}.`,
    zh: `仅用于本次回答：${steps.map((step) => both(step).zh).join("；")}。`,
  }),
  "clean-step-skipped": ({ table, place, problem }: { table: string; place: number; problem: Message }) => ({
    en: `Cleaning step ${place} of ${table} no longer fits, and was skipped. ${both(problem).en}`,
    zh: `${table} 的第 ${place} 个清洗步骤已不适用，已跳过。${both(problem).zh}`,
  }),
  "clean-step-fails": ({ place, problem }: { place: number; problem: Message }) => ({
    en: `Step ${place} would not work. ${both(problem).en}`,
    zh: `第 ${place} 步将无法执行。${both(problem).zh}`,
  }),
  "clean-name-taken": ({ name }: { name: string }) => ({
    en: `There is already a column "${name}". Choose another name.`,
    zh: `已有名为“${name}”的列，请换一个名称。`,
  }),
  "clean-name-hidden": () => ({
    en: "A new column can't be named after a value. Give it a name of its own.",
    zh: "新列不能用数据中的值命名，请另起一个名称。",
  }),
  "clean-no-columns": () => ({ en: "At least one column must stay.", zh: "至少要保留一列。" }),
  "clean-no-order": () => ({
    en: "This table's rows have no order, so there is no value above. Give a value to fill with.",
    zh: "这张表的行没有先后顺序，无法取上一行的值。请指定填充值。",
  }),
  "clean-needs-length": () => ({
    en: "The number of characters must be a whole number from 1 to 2,000.",
    zh: "字符数应为 1 到 2,000 的整数。",
  }),
  "clean-buckets-unordered": () => ({
    en: "List the buckets from lowest to highest. Only the last may have no bound.",
    zh: "请从低到高排列各档，只有最后一档可以不设上限。",
  }),
  "clean-moving-period": () => ({
    en: "On a warehouse, a cleaning step needs a fixed period, such as 2024-03.",
    zh: "数据仓库上的清洗步骤只能使用固定的期间，如 2024-03。",
  }),
  "clean-lookup-repeats": ({ table, column }: { table: string; column: string }) => ({
    en: `${table} has different rows for one ${column}, so there is no single value to look up. Remove its duplicates by ${column} first.`,
    zh: `${table} 中同一个${column}对应多个不同的行，无法确定取哪一个。请先按${column}对它去重。`,
  }),
  "clean-unreviewed": ({ column }: { column: string }) => ({
    en: `The spellings of ${column} have not been reviewed, so they can't be merged here.`,
    zh: `${column}的各种写法尚未核对，不能在此合并。`,
  }),
  "clean-only-queries": () => ({
    en: "This analysis reads the table as it is kept. Ask for the cleaning by itself, keep it, and then ask again.",
    zh: "这项分析读取的是已保存的表。请先单独提出清洗要求并保留，再重新提问。",
  }),
  "check-data-label": ({ duplicates }: { duplicates?: string[] }) => {
    if (!duplicates) return { en: "Check the data for problems", zh: "检查数据问题" };
    const key = listOf(duplicates, false);
    return duplicates[0]
      ? { en: `Count duplicates by ${key.en}`, zh: `按${key.zh}统计重复行` }
      : { en: "Count duplicate rows", zh: "统计重复行" };
  },
  "spellings-to-review": ({ column, count: names, groups }: { column: string; count: number; groups: Spellings }) => {
    const lines = (quote: (text: string) => string, comma: string): string =>
      groups.map(({ name, values }) => `\n${name} ← ${values.map(quote).join(comma)}`).join("");
    return groups[0]
      ? {
          en: `These look like spellings of one ${column}. Merge them?${lines((text) => `"${text}"`, ", ")}`,
          zh: `以下看起来是同一个${column}的不同写法，要合并吗？${lines((text) => `“${text}”`, "、")}`,
        }
      : {
          en: `${column} has several spellings of ${counted(names, "name")}: too many to list here. Review them from the answer, or in the dataset's Cleaning tab.`,
          zh: `${column}中有 ${count(names)} 个名称有多种写法，这里列不下。可在回答中或数据集的“清洗”页核对。`,
        };
  },
  "spellings-merge": ({ but }: { but: string[] }) =>
    but.length > 0
      ? { en: `Merge all but ${listOf(but).en}`, zh: `除${listOf(but).zh}外全部合并` }
      : { en: "Merge them all", zh: "全部合并" },
  "spellings-leave": () => ({ en: "Answer without merging", zh: "先不合并，直接回答" }),

  finding: findingWords,
  "finding-distorts": ({ kind, finding }: { kind: FindingKind; finding: Message }) => ({
    en: `${both(finding).en} This answer ${kind === "spellings" ? "counts them apart" : "does not leave them out"}.`,
    zh: `${both(finding).zh}本次回答${kind === "spellings" ? "将它们分开计算" : "未排除这些行"}。`,
  }),
  "finding-fix": ({ kind, column }: { kind: FindingKind; column?: string }) =>
    ({
      duplicates: { en: "Remove duplicates", zh: "去除重复行" },
      keys: { en: `Keep one row per ${column}`, zh: `每个${column}只留一行` },
      spellings: { en: `Review spellings of ${column}`, zh: `核对${column}的写法` },
      impossible: { en: `Blank the impossible ${column}`, zh: `清空${column}的无效值` },
      placeholder: { en: `Blank the placeholders in ${column}`, zh: `清空${column}的占位日期` },
      backwards: { en: `Drop rows with an early ${column}`, zh: `删除${column}过早的行` },
      blanks: { en: `Fill blanks in ${column}`, zh: `填充${column}的空值` },
    })[kind],
  "finding-heading": ({ name }: { name: "problem" | "table" | "column" | "rows" | "duplicates" }) =>
    ({
      problem: { en: "Problem", zh: "问题" },
      table: { en: "Table", zh: "表" },
      column: { en: "Column", zh: "列" },
      rows: { en: "Rows", zh: "行数" },
      duplicates: { en: "Duplicate rows", zh: "重复行数" },
    })[name],
  "findings-counted": ({ tables, count: found }: { tables: string[]; count: number }) => {
    const where = listOf(tables, false);
    return found > 0
      ? {
          en: `Found ${counted(found, "problem")} in ${where.en} that can change an answer.`,
          zh: `在 ${where.zh} 中发现 ${found} 个可能影响结果的问题。`,
        }
      : {
          en: `No problems found in ${where.en}: looked for duplicates, several spellings of a name, stray blanks, impossible values and faulty dates.`,
          zh: `${where.zh} 中未发现问题：已检查重复行、同名异写、零星空值、无效值和异常日期。`,
        };
  },
  "duplicates-counted": ({ table, columns, rows }: { table: string; columns: string[]; rows: number }) => {
    const key = listOf(columns, false);
    const by = columns[0] ? { en: ` by ${key.en}`, zh: `按${key.zh}` } : { en: "", zh: "" };
    return rows > 0
      ? {
          en: `${table} has ${counted(rows, "duplicate row")}${by.en}, not counting the first of each.`,
          zh: `${table} ${by.zh}有 ${count(rows)} 行重复（不含每组的第一行）。`,
        }
      : { en: `${table} has no duplicate rows${by.en}.`, zh: `${table} ${by.zh}没有重复行。` };
  },
} satisfies MessageCatalogue;
