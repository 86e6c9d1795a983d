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

export function withoutQuestion({ verified }: Meanings, question: string): Meanings["verified"] {
  return verified.filter((entry) => wording(entry.question) !== wording(question));
}

/** What a user marked as the right answer to this question. */
export function verifiedEntry({ verified }: Meanings, question: string): Meanings["verified"][number] | undefined {
  return verified.find((entry) => wording(entry.question) === wording(question));
}
