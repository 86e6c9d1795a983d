import { count, counted } from "../counts";
import type { Message, MessageCatalogue } from "./catalogue";
import { engineProblem } from "./engine-problems";
import { both, opening } from "./query/words";

type Unknown = { name: string; known: string[] };

export const sqlMessages = {
  "sql-other-spellings": ({ column, used, others }: { column: string; used: string; others: string[] }) => ({
    en: `SQL compares text exactly. ${column} also holds "${others.join('", "')}", which "${used}" does not match.`,
    zh: `SQL 按原样比较文本。${column}中还有“${others.join("”“")}”，它们与“${used}”不匹配。`,
  }),
  // Stored results carry this.
  "sql-no-default-filter": () => ({
    en: "The dataset's default filter was not applied to this SQL, which read every row.",
    zh: "数据集的默认筛选未应用于这条 SQL，它读取了全部记录。",
  }),
  "sql-syntax": ({ reason, line, near }: { reason: string; line?: number; near?: string }) => {
    const { en, zh } = engineProblem(reason);
    return {
      en: `The SQL has a syntax error${near ? ` on line ${line}, at "${near}"` : ""}: ${en}`,
      zh: `SQL ${near ? `第 ${line} 行“${near}”处` : ""}有语法错误：${zh}`,
    };
  },
  "says-rows-found": ({ rows, of }: { rows: number; of: Message[] }) => ({
    en: `Found ${counted(rows, "row")} of ${of.map((label) => both(label).en).join(", ")}.`,
    zh: `查到${count(rows)}条记录，包含${of.map((label) => both(label).zh).join("、")}。`,
  }),
  "says-spread": ({ of, low, high }: { of: Message; low: Message; high: Message }) => ({
    en: `${opening(of)} runs from ${both(low).en} to ${both(high).en}.`,
    zh: `${both(of).zh}最低为${both(low).zh}，最高为${both(high).zh}。`,
  }),
  "sql-not-one": ({ count }: { count: number }) => ({
    en: `The SQL must be exactly one statement; it has ${count}.`,
    zh: `SQL 必须恰好是一条语句，现在有 ${count} 条。`,
  }),
  "sql-not-select": () => ({
    en: "Only a SELECT on this dataset's tables can be run.",
    zh: "只能对本数据集的表运行 SELECT 查询。",
  }),
  "sql-has-no-groups": () => ({
    en: "This SQL can't be regrouped: its outer query must group, and select all that it groups by.",
    zh: "无法对这条 SQL 重新分组：最外层查询须有分组，并选出全部分组依据。",
  }),
  "sql-open-pivot": () => ({
    en: "Only a SELECT can be run. A PIVOT must list its values with IN (…), or have the form PIVOT table ON column USING ….",
    zh: "只能运行 SELECT 查询。PIVOT 须用 IN (…) 列出取值，或写成 PIVOT 表 ON 列 USING … 的形式。",
  }),
  "sql-unknown-table": ({ name, known }: Unknown) => ({
    en: `There is no table "${name}". SQL can read only this dataset's tables: ${known.join(", ")}.`,
    zh: `没有名为“${name}”的表。SQL 只能读取本数据集的表：${known.join("、")}。`,
  }),
  "sql-table-function": ({ name, known }: Unknown) => ({
    en: `The table function ${name} is not allowed. These are: ${known.join(", ")}.`,
    zh: `不允许使用表函数 ${name}。可用的有：${known.join("、")}。`,
  }),
  "sql-engine-function": ({ name }: { name: string }) => ({
    en: `The function ${name} is not allowed: it is about the database engine, not your data.`,
    zh: `不允许使用函数 ${name}：它访问的是数据库引擎本身，而不是你的数据。`,
  }),
  "sql-not-on-warehouse": () => ({
    en: "SQL of your own runs only on uploaded files, not on a connected database.",
    zh: "自定义 SQL 只能用于上传的文件，不能用于已连接的数据库。",
  }),
  "sql-too-many-rows": ({ most }: { most: number }) => ({
    en: `The query gives more than ${most.toLocaleString("en")} rows. Check its joins, or add a filter or a LIMIT.`,
    zh: `查询结果超过 ${most.toLocaleString("zh")} 行。请检查连接条件，或添加筛选、LIMIT。`,
  }),
  "sql-too-wide": ({ megabytes }: { megabytes: number }) => ({
    en: `One page of the result holds more than ${megabytes} MB of text. Select fewer or shorter columns.`,
    zh: `结果的一页就超过 ${megabytes} MB 文本。请减少列数或缩短内容。`,
  }),
  "sql-crashed": () => ({
    en: "The process that ran this SQL ended unexpectedly. Nothing else was affected.",
    zh: "运行这条 SQL 的进程意外退出，其他内容不受影响。",
  }),
} satisfies MessageCatalogue;
