import type { z } from "zod";
import type { Bilingual } from "@/lib/present/locale";

type Issue = z.core.$ZodIssue;
type Bound = z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall;

/** What is wrong with a field: `message` in English, as a model hears it too. Older stored ones have no `zh`. */
export type InputProblem = { field: string; message: string; zh?: string };

const UNWORDED = "unworded";
const BETWEEN_LANGUAGES = "\n\n";

/** Parsing with these leaves zod's own sentences out, and keeps those that a schema gives. */
export const PARSE_OPTIONS = { error: () => UNWORDED, reportInput: true };

/** A schema's own message, as in `.regex(pattern, rule("must be plain ASCII", "只能包含 ASCII 字符"))`. */
export function rule(en: string, zh: string): string {
  return en + BETWEEN_LANGUAGES + zh;
}

const LIST = { en: "a list", zh: "列表" };
const OBJECT = { en: "an object", zh: "对象" };
const KINDS: Record<string, Bilingual> = {
  string: { en: "text", zh: "文本" },
  number: { en: "a number", zh: "数字" },
  int: { en: "a whole number", zh: "整数" },
  boolean: { en: "true or false", zh: "布尔值（true 或 false）" },
  null: { en: "null", zh: "空值" },
  array: LIST,
  tuple: LIST,
  object: OBJECT,
  record: OBJECT,
  email: { en: "an email address", zh: "邮箱地址" },
  url: { en: "a web address", zh: "网址" },
  date: { en: "a date such as 2024-03-31", zh: "日期，如 2024-03-31" },
};
const INVALID = { en: "is not in the right form", zh: "格式不正确" };
const MISSING = { en: "is required", zh: "不能缺少" };

function mustBe(names: string[], input?: unknown): Bilingual {
  const kinds = [...new Set(names)].flatMap((name) => KINDS[name] ?? []);
  if (kinds.length === 0) return INVALID;
  const given = input === null ? KINDS.null : KINDS[Array.isArray(input) ? "array" : typeof input];
  const other = given && !kinds.includes(given) && !names.includes("int") ? given : undefined;
  return {
    en: `must be ${kinds.map(({ en }) => en).join(" or ")}${other ? `, not ${other.en}` : ""}`,
    zh: `应为${kinds.map(({ zh }) => zh).join("或")}${other ? `，而不是${other.zh}` : ""}`,
  };
}

function oneOf(values: readonly unknown[]): Bilingual {
  const shown = values.flatMap((value) => JSON.stringify(value) ?? []);
  return { en: `must be ${shown.length > 1 ? "one of " : ""}${shown.join(", ")}`, zh: `只能是 ${shown.join("、")}` };
}

function outOfBounds(issue: Bound): Bilingual {
  const big = issue.code === "too_big";
  const limit = big ? issue.maximum : issue.minimum;
  const counted = { string: ["character", "个字符"], array: ["item", "项"] }[issue.origin as string];
  if (!counted && issue.inclusive === false) {
    return { en: `must be ${big ? "under" : "over"} ${limit}`, zh: `必须${big ? "小于" : "大于"} ${limit}` };
  }
  const [en, zh] = big ? ["at most", "最多"] : ["at least", "至少"];
  if (!counted) return { en: `must be ${en} ${limit}`, zh: `不能${big ? "大于" : "小于"} ${limit}` };
  if (!big && limit === 1) return { en: "can't be empty", zh: "不能为空" };
  return {
    en: `must have ${issue.exact ? "exactly" : en} ${limit} ${counted[0]}${limit === 1 ? "" : "s"}`,
    zh: `${issue.exact ? "应有" : zh} ${limit} ${counted[1]}`,
  };
}

function wordsFor(issue: Issue): Bilingual {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? MISSING : mustBe([issue.expected], issue.input);
    case "too_big":
    case "too_small":
      return outOfBounds(issue);
    case "invalid_value":
      return oneOf(issue.values);
    case "invalid_format":
      return mustBe([issue.format]);
    case "unrecognized_keys": {
      const keys = issue.keys.map((key) => JSON.stringify(key));
      return { en: `there is no field ${keys.join(" or ")}`, zh: `没有 ${keys.join("、")} 字段` };
    }
    case "invalid_union": {
      if ("options" in issue && Array.isArray(issue.options)) return oneOf(issue.options);
      const kinds = issue.errors.flat().flatMap((one) => (one.code === "invalid_type" ? one.expected : []));
      return issue.input === undefined ? MISSING : mustBe(kinds, issue.input);
    }
    default:
      return INVALID;
  }
}

/** Of a union's forms, the one that the input was meant for, if only one is of its type. */
function nearestForm(issue: Issue): Issue[] | undefined {
  if (issue.code !== "invalid_union" || issue.message !== UNWORDED) return undefined;
  const otherType = ({ code, path }: Issue): boolean => code === "invalid_type" && path.length === 0;
  const near = issue.errors.filter((issues) => !issues.some(otherType));
  return near.length === 1 ? near[0] : undefined;
}

export function problemsOf(issues: Issue[], above: PropertyKey[] = []): InputProblem[] {
  return issues.flatMap((issue) => {
    const path = [...above, ...issue.path];
    const nearest = nearestForm(issue);
    if (nearest) return problemsOf(nearest, path);
    const words = wordsFor(issue);
    const [en = words.en, zh = words.zh] = issue.message === UNWORDED ? [] : issue.message.split(BETWEEN_LANGUAGES);
    return { field: path.join("."), message: en, zh };
  });
}
