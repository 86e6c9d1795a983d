import type { Bilingual } from "../../locale";
import type { MessageCatalogue } from "../catalogue";

type Kind = "number" | "text" | "time" | "boolean";

export type FormulaProblem =
  | { code: "expected"; expected: string }
  | { code: "function"; name: string; nearest: string[] }
  | { code: "arguments"; use: string; least: number; most: number }
  | { code: "type"; use: string; wanted: Kind; found: Kind; name?: string }
  | { code: "word"; known: readonly string[] }
  | { code: "cast" | "ungrouped"; name: string }
  | { code: "constant" | "aggregate" | "window" | "no-window"; use: string }
  | { code: "distinct" };

const KINDS: Record<Kind, Bilingual> = {
  number: { en: "a number", zh: "数值" },
  text: { en: "text", zh: "文本" },
  time: { en: "a date", zh: "日期" },
  boolean: { en: "a condition", zh: "条件" },
};
const EXPECTED: Record<string, Bilingual> = {
  value: {
    en: "A value is missing. Put names in \"double\" quotes and text in 'single' ones",
    zh: "缺少取值。列名请加双引号，文本请加单引号",
  },
  step: {
    en: "A formula can't hold a subquery. Use a step, or a window such as avg(x) over ()",
    zh: "公式中不能使用子查询。请改用步骤，或 avg(x) over () 这样的窗口",
  },
};

function fix(problem: FormulaProblem): Bilingual {
  switch (problem.code) {
    case "expected":
      return EXPECTED[problem.expected] ?? { en: `Expected ${problem.expected}`, zh: `此处应为 ${problem.expected}` };
    case "function":
      return {
        en: `There is no function ${problem.name}. The nearest are: ${problem.nearest.join(", ")}`,
        zh: `没有 ${problem.name} 函数。最接近的有：${problem.nearest.join("、")}`,
      };
    case "arguments": {
      const { use, least, most } = problem;
      return most > least
        ? { en: `${use} takes ${least} to ${most} arguments`, zh: `${use} 需要 ${least} 至 ${most} 个参数` }
        : { en: `${use} takes ${least} argument${least === 1 ? "" : "s"}`, zh: `${use} 需要 ${least} 个参数` };
    }
    case "type": {
      const [wanted, found] = [KINDS[problem.wanted], KINDS[problem.found]];
      const date = problem.wanted === "time" && problem.found === "text";
      return {
        en: `"${problem.use}" needs ${wanted.en}, and ${problem.name ?? "this"} is ${found.en}. ${date ? "Write a date as '2024-03-15'" : "Use another column, or cast it"}`,
        zh: `“${problem.use}”需要${wanted.zh}，而${problem.name ?? "此处"}是${found.zh}。${date ? "日期请写成 '2024-03-15'" : "请改用其他列，或用 cast 转换"}`,
      };
    }
    case "word":
      return { en: `Use one of: ${problem.known.join(", ")}`, zh: `请使用以下之一：${problem.known.join("、")}` };
    case "cast":
      return {
        en: `There is no type ${problem.name}. Use integer, double, varchar, date or timestamp`,
        zh: `没有 ${problem.name} 类型。请使用 integer、double、varchar、date 或 timestamp`,
      };
    case "ungrouped":
      return {
        en: `Put ${problem.name} in an aggregate such as sum(), or in groupBy`,
        zh: `请把${problem.name}放入 sum() 等聚合函数，或加入 groupBy`,
      };
    case "constant":
      return { en: `${problem.use} needs a fixed value there`, zh: `${problem.use} 的这个参数须为固定值` };
    case "aggregate":
      return {
        en: `${problem.use} can't stand in a row's formula or in another aggregate. Add over (partition by …), or use a measure with fn "formula" or a step`,
        zh: `${problem.use} 不能用于逐行公式或另一个聚合之内。请加上 over (partition by …)，或改用 fn 为 formula 的度量、步骤`,
      };
    case "window":
      return { en: `${problem.use} needs over (order by …)`, zh: `${problem.use} 需要 over (order by …)` };
    case "no-window":
      return { en: `${problem.use} takes neither over nor filter`, zh: `${problem.use} 不能带 over 或 filter` };
    case "distinct":
      return {
        en: "Only count takes distinct. Use a step for the others",
        zh: "只有 count 可以带 distinct，其他情形请改用步骤",
      };
  }
}

export const formulaMessages = {
  "formula-problem": ({ formula, near, problem }: { formula: string; near: string; problem: FormulaProblem }) => ({
    en: `The formula ${formula} can't be read ${near ? `at "${near}"` : "to its end"}. ${fix(problem).en}.`,
    zh: `无法解析公式 ${formula}（${near ? `“${near}”处` : "结尾处"}）。${fix(problem).zh}。`,
  }),
  "formula-too-long": () => ({
    en: "The formula is too long once the formulas that it uses are written out. Compute some of them in a step.",
    zh: "展开所引用的公式后，该公式过长。请把其中一部分放到步骤中计算。",
  }),
} satisfies MessageCatalogue;
