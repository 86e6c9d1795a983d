import type { Span } from "@/lib/present/chat-view";

/** The smallest piece of a text: a word, a Chinese character, a run of digits or a sign. */
export type Atom = Span & { key: string; isWord: boolean };

const ATOM =
  /\p{sc=Han}|\d+|\p{Lu}{2,}\p{Ll}(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|(?:(?!\p{sc=Han})[\p{L}\p{M}])+|[^\s_]/gu;

/** Folds width and curly apostrophes, keeping every offset. */
export function foldWidth(text: string): string {
  return text.replace(/[！-～　]/g, (wide) => wide.normalize("NFKC")).replace(/[‘’`]/g, "'");
}

export function isHan(text: string): boolean {
  return /\p{sc=Han}/u.test(text);
}

function singular(word: string): string {
  if (word.length <= 3) return word === "ids" ? "id" : word;
  if (/^(sku|kpi|cpu|gpu|menu)s$/.test(word)) return word.slice(0, -1);
  if (word === "times" || word === "indices") return word.replace("ices", "ex");
  return word
    .replace(/(ie|y)s?$/, "y")
    .replace(/(ss|x|ch|sh|tus)es$/, "$1")
    .replace(/([^sui])s$/, "$1");
}

/** What a word shares with its other forms: "shipping" and "ship", "profitability" and "profit". */
export function root(key: string): string {
  const cut = key.replace(/(?<=.{3})(ability|able|ing|ed|e|(?<=.{4}at)ion)$/, "").replace(/(?<=.{4})er$/, "");
  return cut.replace(/(?<=..)([^aeious])\1$/, "$1");
}

export function atomsOf(text: string): Atom[] {
  return [...foldWidth(text).matchAll(ATOM)].map(({ 0: piece, index }) => ({
    key: singular(piece.toLowerCase()),
    isWord: /[\p{L}\p{N}]/u.test(piece),
    start: index,
    end: index + piece.length,
  }));
}

export function wordsOf(text: string): string[] {
  return atomsOf(text).flatMap((atom) => (atom.isWord ? atom.key : []));
}

export function entries(list: string): string[] {
  return list.split(/\s+/).filter(Boolean);
}

/** Phrases by their atoms. Each may have several meanings. */
export class Phrases<T> {
  private readonly meanings = new Map<string, T[]>();
  private longest = 0;

  /** With `loose`, spaces and inner punctuation don't count: "sub-category" is "subcategory". */
  constructor(private readonly loose = false) {}

  private extend(key: string, atom: Atom): string {
    if (!this.loose) return `${key} ${atom.key}`;
    return atom.isWord || "+#%<>".includes(atom.key) ? key + atom.key : key;
  }

  private keyOf(phrase: string): string {
    return atomsOf(phrase).reduce((key, atom) => this.extend(key, atom), "");
  }

  add(phrase: string, meaning: T): void {
    const key = this.keyOf(phrase);
    this.longest = Math.max(this.longest, key.length);
    if (key) this.meanings.set(key, [...(this.meanings.get(key) ?? []), meaning]);
  }

  get(phrase: string): T[] {
    return this.meanings.get(this.keyOf(phrase)) ?? [];
  }

  /** The phrases that begin at an atom, longest first. */
  at(atoms: Atom[], from: number): { length: number; meanings: T[] }[] {
    const found = [];
    let key = "";
    for (const [i, atom] of atoms.slice(from, from + this.longest).entries()) {
      const longer = this.extend(key, atom);
      if (!longer || longer.length > this.longest) break;
      const meanings = longer === key ? undefined : this.meanings.get(longer);
      if (meanings) found.unshift({ length: i + 1, meanings });
      key = longer;
    }
    return found;
  }
}

/** Whether one slip of the fingers turns one text into the other. */
export function oneEditApart(a: string, b: string): boolean {
  if (a === b || Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const same = (i: number, j: number): boolean => a.slice(at + i) === b.slice(at + j);
  return same(1, 1) || same(1, 0) || same(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && same(2, 2));
}
