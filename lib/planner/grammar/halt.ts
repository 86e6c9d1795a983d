import type { Span } from "@/lib/present/chat-view";
import type { Choice } from "@/lib/present/choice";
import { type Message, msg } from "@/lib/present/messages";
import type { Unplanned } from "@/lib/tools/asking/planned";
import type { Field } from "../read/fields";
import type { Token } from "../read/token";

/** Thrown to end a reading from any depth. */
class Halt {
  constructor(readonly outcome: Unplanned) {}
}

export function attempt<T>(read: () => T): T | Unplanned {
  try {
    return read();
  } catch (thrown) {
    if (thrown instanceof Halt) return thrown.outcome;
    throw thrown;
  }
}

export function refuse(message: Message, about: Span[], unknown: Span[] = []): never {
  throw new Halt({ kind: "refusal", message, about, unknown: unknown.map(({ start, end }) => ({ start, end })) });
}

/** For words that are known, but have no place in any plan that the rest of the question makes. */
export function misplaced(tokens: Token[]): never {
  const words = tokens.map(({ text }) => text);
  refuse(words.length > 0 ? msg("planner-misplaced", { words }) : msg("planner-vague"), tokens);
}

export function ask(about: Token, choice: Choice): never {
  throw new Halt({ kind: "choice", choice, about: [about] });
}

/** An answer to a question about a word: a column, or one of its values. It is kept as a synonym. */
export function optionFor(word: string, { table, column, name }: Field, value?: string): Choice["options"][number] {
  const synonym = { word, table, column: column.name, value };
  return { label: msg("planner-option", { column: name, value }), synonym };
}

/** The one column, of those that fit, that a word means. With several, the user says which. */
export function pick(word: Token, fits: (field: Field) => boolean = () => true): Field {
  const [first, ...others] = word.fields.filter(fits);
  if (!first) misplaced([word]);
  if (others.length === 0) return first;
  const options = [first, ...others].map((field) => optionFor(word.concept ?? word.text, field));
  const asked = word.ranking && !word.implied ? (word.concept ?? "") : word.text;
  return ask(word, { prompt: msg("planner-which-column", { word: asked }), options });
}
