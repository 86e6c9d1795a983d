import { COLUMN_RULES } from "./column-rules";
import { LAST_RULES, ROW_RULES } from "./row-rules";
import type { Clause, Vocabulary } from "./rule";

const RULES = [...COLUMN_RULES, ...ROW_RULES, ...LAST_RULES];
const MOST_CLAUSES = 10;
/** Marks where a clause stood, which for the others is the end of one. */
const GAP = "；";
const JOINT = String.raw`(?:[\s,，;；.。!]|\b(?:and|then|first|please|now|also|but)\b|然后|并且?|再|先|请)*`;

/** The cleaning that a question asks for, in its order, and the question that is left. */
export type Reading = { clauses: Clause[]; rest: string };

function tidied(text: string): string {
  const parts = text.split(GAP).map((part) => part.replace(new RegExp(`^${JOINT}|${JOINT}$`, "giu"), ""));
  const rest = parts
    .join(" ")
    .replace(/\b(?:really|actually)\b|实际上|到底/gi, "")
    .replace(/\s+/g, " ");
  return /[\p{L}\p{N}]/u.test(rest.replace(/[呢吧]/g, "")) ? rest.trim() : "";
}

export function readCleaning(question: string, vocabulary: Vocabulary, others: Vocabulary[]): Reading {
  const clauses: Clause[] = [];
  let text = question;
  while (clauses.length < MOST_CLAUSES) {
    const made = clauses.flatMap(({ step }) => step.as ?? []);
    const found = RULES.flatMap((rule) =>
      rule.patterns.flatMap((pattern) => {
        const match = pattern.exec(text);
        if (!match) return [];
        const around = (middle: string): string =>
          text.slice(0, match.index) + middle + text.slice(match.index + match[0].length);
        const clause = rule.read(match.groups ?? {}, { vocabulary, others, made, rest: tidied(around(GAP)) });
        const isNew = clause && !clauses.some(({ step }) => JSON.stringify(step) === JSON.stringify(clause.step));
        return isNew ? { clause, at: match.index, text: around(clause.leaves ?? GAP) } : [];
      }),
    );
    const [first] = found.sort((a, b) => a.at - b.at);
    if (!first) break;
    clauses.push(first.clause);
    text = first.text;
  }
  for (const [words, name] of clauses.flatMap(({ aliases = [] }) => aliases))
    text = text.replace(words, () => ` ${name} `);
  return { clauses, rest: clauses[0] ? tidied(text) : question };
}
