import { type Context, contextOf, is } from "./grammar/rewrite";
import type { Token } from "./read/token";

/** Where neither a number's name nor the question says whether it adds up, it is read both ways. */
function withAdding(sentence: Token[], either: Context["either"]): Token[] {
  const open = sentence.flatMap(({ fields }) => fields.filter(({ mayAdd }) => mayAdd));
  const said = sentence.some((word) => is(word, "share:part|many|fn:sum|altogether|show:running_total"));
  if (!open[0] || !(said || either())) return sentence;
  const adding = new Map(open.map((field) => [field, { ...field, additive: true }]));
  return sentence.map((word) => ({ ...word, fields: word.fields.map((field) => adding.get(field) ?? field) }));
}

/** What `read` makes of a sentence on each way through the forks that it meets. */
export function throughForks<T>(sentence: Token[], context: Context, read: (words: Token[], way: Context) => T): T[] {
  const from = (taken: boolean[]): T[] => {
    const way: boolean[] = [];
    const either = (): boolean => way[way.push(taken[way.length] ?? true) - 1] === true;
    const first = read(withAdding(sentence, either), { ...contextOf(context.vocabulary, context), either });
    return [first, ...way.flatMap((_, at) => (at < taken.length || at > 3 ? [] : from([...way.slice(0, at), false])))];
  };
  return from([]);
}
