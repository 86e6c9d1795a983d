import type { ToolCall } from "@/lib/tools/tool";
import type { Meanings } from "./meanings";

/** Case, width, spacing and closing punctuation make no other question; a sign or a decimal point does. */
function wording(question: string): string {
  return question
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[ ?!.。]{1,9}$/, "")
    .trim();
}

export function isSameQuestion(a: string, b: string): boolean {
  return wording(a) === wording(b);
}

/** The calls that a user marked as the right answer to this question. */
export function verifiedCalls({ verified }: Meanings, question: string): ToolCall[] | undefined {
  return verified.find((entry) => isSameQuestion(entry.question, question))?.calls;
}
