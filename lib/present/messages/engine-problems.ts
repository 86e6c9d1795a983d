import type { Bilingual } from "../locale";

type Problem = [pattern: RegExp, word: (...found: string[]) => [en: string, zh: string]];

const PROBLEMS: Problem[] = [
  [
    /Referenced column "?(.*?)"? (?:not found|was not found).*?(?:Candidate bindings: (.*))?$/s,
    (name, nearest) => [
      `There is no column "${name}". ${nearest ? `The nearest are ${nearest}. ` : ""}Put text in 'single quotes', and a name with spaces in "double quotes".`,
      `没有名为“${name}”的列。${nearest ? `最接近的有 ${nearest}。` : ""}文本请用单引号，含空格的列名请用双引号。`,
    ],
  ],
  [
    /Referenced table "(.*?)" not found.*Candidate tables: (.*)/s,
    (name, known) => [`"${name}" is not in the FROM clause. Use ${known}.`, `FROM 中没有“${name}”。请改用 ${known}。`],
  ],
  [
    /Ambiguous reference to column name "(.*?)" \(use: (.*)\)/,
    (name, options) => [
      `More than one table has a column "${name}". Write ${options}.`,
      `不止一张表有“${name}”列。请写成 ${options.replace(" or ", " 或 ")}。`,
    ],
  ],
  [
    /column "?(.*?)"? must appear in the GROUP BY/,
    (name) => [
      `"${name}" has several values in a group. Add it to GROUP BY, or put it in an aggregate such as max().`,
      `“${name}”在一组中有多个值。请把它加入 GROUP BY，或放进 max() 等聚合函数。`,
    ],
  ],
  [
    /WHERE clause cannot contain (aggregates|window)/,
    (kind) => {
      const clause = kind === "window" ? "QUALIFY" : "HAVING";
      return [
        `WHERE tests single rows. Move this test to ${clause}.`,
        `WHERE 只能判断单行。请把这个条件移到 ${clause}。`,
      ];
    },
  ],
  [
    /Function with name (.*?) does not exist!(?:\s*Did you mean "(.*?)")?/,
    (name, nearest) => [
      `DuckDB has no function ${name}.${nearest ? ` The nearest is ${nearest}.` : ""}`,
      `DuckDB 没有 ${name} 函数。${nearest ? `最接近的是 ${nearest}。` : ""}`,
    ],
  ],
  [
    /No function matches the given name and argument types '(.*?)'\./,
    (call) => [
      `${call} does not take these types. Check the arguments, or convert one with try_cast(… as double) or as date.`,
      `${call} 不接受这些类型。请检查参数，或用 try_cast(… as double)、try_cast(… as date) 转换。`,
    ],
  ],
  [
    /Cannot (?:compare|mix) values of type (\w+?)(?:_LITERAL)? and (?:type )?(\w+?)(?:_LITERAL)?\b/,
    (one, other) => [
      `${one} and ${other} can't be compared. Convert one with cast(… as …); a day is written date '2024-01-31'.`,
      `${one} 与 ${other} 无法比较。请用 cast(… as …) 转换其中一个；日期写作 date '2024-01-31'。`,
    ],
  ],
  [
    /^Conversion Error: (?:Could not convert string ['"](.*)['"] to|invalid (?:date|timestamp) field format: "(.*)",)/s,
    (text, day) => [
      `"${text || day}" can't be read as ${day ? "a date" : "that type"}. Use try_cast, which gives a blank for such a value, or filter it out.`,
      `“${text || day}”无法转换为${day ? "日期" : "该类型"}。请改用 try_cast（这类值会变为空），或先将其筛除。`,
    ],
  ],
  [
    /More than one row returned by a subquery/,
    () => [
      "A subquery that stands for one value gave several rows. Aggregate it, or use IN.",
      "用作单个值的子查询返回了多行。请先聚合，或改用 IN。",
    ],
  ],
  [/^unterminated/, () => ["A quote or comment is never closed. Close it.", "引号或注释没有闭合，请补全。"]],
  [
    /^syntax error at/,
    () => [
      'Look there for a misspelled or missing word, comma or bracket. A name with spaces, or one that is a keyword, needs "double quotes".',
      "请检查此处是否拼错或缺少关键字、逗号、括号。含空格或与关键字同名的名称须加英文双引号。",
    ],
  ],
];

/** An engine's error as what is wrong and what to do. One that we don't know stays in the engine's words. */
export function engineProblem(reason: string): Bilingual {
  for (const [pattern, word] of PROBLEMS) {
    const found = pattern.exec(reason)?.slice(1);
    if (!found) continue;
    const [en, zh] = word(...found.map((part) => part ?? ""));
    return { en, zh };
  }
  return { en: reason, zh: reason };
}
