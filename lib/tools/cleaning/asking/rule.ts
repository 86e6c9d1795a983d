import { commonest } from "@/lib/base/lists";
import { fold } from "@/lib/base/text-match";
import type { Column, Table } from "@/lib/datasets/dataset";
import type { CleanStep } from "@/lib/plan/plan";

// Cleaning is asked for with names and values that are in no table yet, so its clauses are read from the text.

/** What the planner knows of a table's names. */
export type Vocabulary = {
  table: Table;
  /** The columns that "latest" could mean. */
  times: { name: string }[];
  /** The one column that these words name, by any of its synonyms. */
  columnNamed(words: string): string | undefined;
};

/** `made` are the columns that the clauses before have named. `rest` is the question without this clause. */
export type Place = { vocabulary: Vocabulary; others: Vocabulary[]; made: string[]; rest: string };

export type Clause = {
  step: CleanStep;
  /** What stays in the question in the clause's place. */
  leaves?: string;
  /** Words with which the rest may mean its new columns: "the first part". */
  aliases?: [words: RegExp, column: string][];
  /** The column that the rest is about, if it names none: "…and count them". */
  subject?: string;
  /** For `drop`: the words of its condition, which the grammar reads. */
  condition?: string;
};

export type Rule = {
  name: string;
  patterns: RegExp[];
  /** The named groups of a pattern. Nothing, if they name no column. */
  read(said: Record<string, string | undefined>, place: Place): Clause | undefined;
};

export function pattern(text: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(text, ...parts), "iu");
}

/** Words within one clause. */
export const WORDS = "[^,，;；。?？]+?";
export const QUOTED = `"[^"]*"|“[^”]*”|'[^']*'|‘[^’]*’|「[^」]*」`;
export const VALUE = `(?:${QUOTED}|${WORDS})`;
/** Words with commas between them. One run of letters, since a repeated choice would backtrack without end. */
export const LIST = "[^;；。?？]+?";
export const NEXT =
  "then|give|show|count|list|total|sum|average|tell|what|how|which|find|plot|chart|rank|remove|drop|merge|split|rename|fill|replace|hide|add|extract|bucket|convert";
/** Where a clause ends. */
export const END = String.raw`(?=\s*(?:[,，;；。?？]|[.!](?:\s|$)|$)|\s+(?:and\s+(?:${NEXT})|then)\b|然后|并且?|再|之?后(?![半面一]))`;
/** Where a Chinese clause begins, with its 把. */
export const TAKE = "(?:^|(?<=[,，;；。]|然后|并且?|再|先|请|帮我))\\s*(?:请|先|帮我)*(?:把|将|对)?";

export function unquoted(text = ""): string {
  return new RegExp(`^(?:${QUOTED})$`).test(text.trim()) ? text.trim().slice(1, -1) : text.trim();
}

export function itemsOf(text = ""): string[] {
  const items =
    text.match(
      new RegExp(
        String.raw`(?:${QUOTED}|(?!\s+(?:and|or)\s+)[^,，、和与及或])+?(?=$|[,，、和与及或]|\s+(?:and|or)\s+)`,
        "giu",
      ),
    ) ?? [];
  return items.map((item) => unquoted(item.replace(/^\s*(and|or)\s+/i, ""))).filter(Boolean);
}

/** The one column that these words name, and nothing else. */
export function columnIn(
  text: string | undefined,
  { vocabulary, made }: Pick<Place, "vocabulary" | "made">,
): string | undefined {
  const names = [...vocabulary.table.columns.map(({ name }) => name), ...made];
  const bare = unquoted(
    unquoted(text).replace(
      /^(?:(?:the|all|each|its|their|same|columns?|fields?)\s+)+|\s+(?:columns?|fields?|values)$|(?:这一?|那一?)?(?:列|字段)?[里中]?的?$/giu,
      "",
    ),
  );
  const exact = [unquoted(text), bare].flatMap((one) => names.find((name) => fold(name) === fold(one)) ?? []);
  if (exact[0] || !bare) return exact[0];
  return vocabulary.columnNamed(bare.replace(/\s+names?$|名称$/i, ""));
}

export function columnsIn(text: string | undefined, place: Pick<Place, "vocabulary" | "made">): string[] | undefined {
  const whole = columnIn(text, place);
  const all = whole ? [whole] : itemsOf(text).map((item) => columnIn(item, place));
  return all[0] && all.every((name) => name !== undefined) ? all : undefined;
}

export function storedColumn({ vocabulary }: Place, name: string): Column | undefined {
  return vocabulary.table.columns.find((one) => one.name === name);
}

const SEPARATOR_WORDS: [RegExp, string][] = [
  [/^(commas?|逗号)$/i, ","],
  [/^(spaces?|空格)$/i, " "],
  [/^(dash(es)?|hyphens?|横线|横杠|连字符|短横线)$/i, "-"],
  [/^(semicolons?|分号)$/i, ";"],
  [/^(slash(es)?|斜杠)$/i, "/"],
  [/^(underscores?|下划线)$/i, "_"],
  [/^(pipes?|bars?|竖线)$/i, "|"],
  [/^(colons?|冒号)$/i, ":"],
  [/^(dots?|periods?|点)$/i, "."],
  [/^顿号$/, "、"],
];
export const SEPARATOR = `(?:${QUOTED}|commas?|spaces?|dash(?:es)?|hyphens?|semicolons?|slash(?:es)?|underscores?|pipes?|bars?|colons?|dots?|逗号|空格|短?横线|横杠|连字符|分号|斜杠|下划线|竖线|冒号|顿号|[-/|_:;@、#])`;
const USUAL_SEPARATORS = [";", "；", "|", "、", ",", "，", " - ", "/", "-", "_", "@", " "];

/** The separator as it was said, in the width that the column has it; or else the one that most of its values hold. */
export function separatorFor(said: string | undefined, column: Column | undefined): string | undefined {
  const values = (column?.profile.values ?? []).map(({ value }) => String(value));
  if (said === undefined)
    return commonest(values.flatMap((value) => USUAL_SEPARATORS.find((one) => value.includes(one)) ?? []));
  const mark = SEPARATOR_WORDS.find(([words]) => words.test(said))?.[1] ?? unquoted(said);
  const twins = USUAL_SEPARATORS.filter((one) => one.normalize("NFKC") === mark.normalize("NFKC"));
  return [mark, ...twins].find((one) => values.some((value) => value.includes(one))) ?? mark;
}
