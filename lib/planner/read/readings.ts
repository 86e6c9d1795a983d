import { unique } from "@/lib/base/lists";
import { type Annotated, FIT, matchName, type NameMatch, NOUNS } from "@/lib/language/names";
import { readLength, readNumber } from "@/lib/language/numbers";
import { isFiscal, readPeriod } from "@/lib/language/periods";
import { entries, isHan, type Phrases, wordsOf } from "@/lib/language/text";
import { PEOPLE } from "@/lib/language/thesaurus";
import { type Field, isQuantity, isTime, means } from "./fields";
import { entryAt } from "./lexicon";
import { type Kind, type Token, token } from "./token";
import { fieldsFor, type StoredValue, type Vocabulary } from "./vocabulary";

export type Source = { text: string; atoms: Annotated[]; vocabulary: Vocabulary; found: Phrases<StoredValue> };
/** One way to read the atoms at a place. The longest wins, and then the one of the highest `rank`. */
export type Reading = { length: number; rank: number; token: Token };

/** From the weakest claim on a word to the strongest. */
const WEAK_RANKS = { guess: 1, part: 2, thing: 3, value: 4, rows: 5, inflected: 6 };
export const RANK = { ...WEAK_RANKS, word: 7, phrase: 8, marked: 9, name: 10, synonym: 11 };
/** A name can begin with one of these words only if it is given in full, and in its order. */
const STRONG = /^(fn|most|many|not|cmp|every|by|count|distinct|which|correlation)$/;
/** These words give way to part of a name. */
const WEAK = /^(chart|plot|attribute|spend|unit|generic|setting)$/;
/** These words give way to a stored value, since they would otherwise be dropped in its place. */
const SILENT =
  /^(filler|chart|plot|attribute|unit|generic|setting|single|split|facet|color|whole|analyse|rows|any|now|only|both|greeting|spend)$/;
const QUOTED = /(?<![a-z])(?:"([^"]+)"|'([^']+)'(?![a-z]))|“([^”]+)”|[「《]([^」》]+)[」》]/iy;

function wordAt({ text, atoms, vocabulary }: Source, at: number): Reading | undefined {
  const entry = entryAt(atoms, at);
  if (!entry) return undefined;
  const { kind, arg, concept, length } = entry;
  // "Orders by region" and "profit per order by region" ask for no sorting.
  const isNoun = /^orders/i.test(text.slice(atoms[at]?.start)) || /^(per|each|an)$/.test(atoms[at - 1]?.key ?? "");
  if (kind === "sort" && isNoun) return undefined;
  if (kind === "now" && !(vocabulary.span && (arg === "hard" || vocabulary.ofPeople)))
    return arg === "soft" ? { length, rank: RANK.word, token: token("filler") } : undefined;
  if (kind === "bought") {
    const ofGoods = atoms[at]?.key !== "下" || /^下.{0,4}单/.test(text.slice(atoms[at]?.start));
    return vocabulary.ofSales && ofGoods ? { length, rank: RANK.guess, token: token("filler") } : undefined;
  }
  const fields = concept ? fieldsFor(vocabulary, concept) : [];
  // "Longest" suits any number column, but "oldest" needs an age.
  if (concept && fields.length === 0 && !/length|speed/.test(concept)) return undefined;
  const hyphen =
    atoms[at]?.key === "-" && atoms[at - 1]?.end === atoms[at]?.start && /^[a-z]/.test(atoms[at + 1]?.key ?? "");
  // "Listings" and "buildings" may be the rows.
  const rank = kind === "filler" && /ing$/.test(atoms[at]?.key ?? "") ? RANK.part : RANK.word;
  return { length, rank, token: token(hyphen ? "filler" : kind, { arg, fields, concept }) };
}

function namesAt({ text, atoms, vocabulary }: Source, at: number, word?: Reading): Reading[] {
  const whole = (index: Phrases<Field>, rank: number): Reading[] =>
    index
      .at(atoms, at)
      .map(({ length, meanings }) => ({ length, rank, token: token("column", { fields: unique(meanings) }) }));
  const readings = [...whole(vocabulary.synonyms, RANK.synonym), ...whole(vocabulary.names, RANK.name)];
  const wordKind = word?.token.kind ?? "unknown";
  const begins = (match: NameMatch): boolean => !STRONG.test(wordKind) || (match.fit >= FIT.synonym && match.fromStart);
  const [phrase] = atoms[at]?.phrases ?? [];
  const sums = ({ length }: NameMatch): boolean => length === phrase?.length && /sales|cost/.test(`${phrase.concepts}`);
  const matches = vocabulary.fields
    .flatMap((field) => [matchName(field.words, atoms, at) ?? []].flat().map((match) => ({ ...match, field })))
    // "Sales" and "costs" are amounts, and never the Sales Rep or the Cost Centre.
    .filter((one) => begins(one) && !(sums(one) && one.fit <= FIT.half && one.field.role === "category"))
    .sort((a, b) => b.length - a.length || b.fit - a.fit || Number(b.literal) - Number(a.literal));
  const [best] = matches;
  if (!best) return readings;
  // A bare "id" fits every key alike.
  const bareId = word?.token.arg === "id" && best.length === word.length && best.fit < FIT.synonym;
  const alike = ({ fit, literal }: NameMatch): boolean => bareId || (fit === best.fit && literal === best.literal);
  const rivals = matches.filter((match) => match.length === best.length && alike(match));
  // "Noise" means Noise Index sooner than Noise Complaints Index, whose name only adds to it.
  const extend = (a: NameMatch, b: NameMatch): boolean =>
    a.missing.length > b.missing.length && b.missing.every(({ key }) => a.missing.some((part) => part.key === key));
  const nearest = rivals.filter((match) => !rivals.some((other) => extend(match, other)));
  const dates = ({ field, missing }: (typeof nearest)[number]): boolean =>
    isTime(field) && missing.some(({ concepts }) => /date|year/.test(concepts.join()));
  // "Left" and "shipped" say when, sooner than how.
  const isVerb = /(ed|left|[nv]er)$/.test(atoms[at]?.key ?? "") || isHan(atoms[at]?.key ?? "");
  const equals = isVerb && nearest.some(dates) ? nearest.filter(dates) : nearest;
  const thing = best.fit === FIT.thingByName || best.fit === FIT.thingById;
  const isEvent = equals.every(dates);
  // Spending is an amount, and never the "expense" of Expense Type.
  const holds = wordKind === "setting" ? best.literal : wordKind !== "spend" || isQuantity(best.field);
  const yields = WEAK.test(wordKind) || /^hours\b/i.test(text.slice(atoms[at]?.start));
  const weak = yields && word?.length === best.length && holds;
  let [kind, rank]: [Kind, number] = ["column", RANK.part];
  if (best.fit >= FIT.synonym)
    rank = best.literal || weak || (wordKind === "sort" && word?.length === 1) ? RANK.phrase : RANK.inflected;
  else if (thing) [kind, rank] = [best.field.unique ? "rows" : "column", weak ? RANK.phrase : RANK.thing];
  else if (isEvent) [kind, rank] = ["event", /filler|attribute/.test(wordKind) ? RANK.phrase : RANK.part];
  else if (weak && (best.literal || word?.token.arg !== "value")) rank = RANK.phrase;
  const generic =
    weak && !thing && wordKind !== "setting" && best.fit < (wordKind === "generic" ? FIT.exact : FIT.synonym);
  const fields = equals.map(({ field }) => field);
  const partial = token(kind, { fields, thing, arg: generic ? "generic" : "" });
  return [...readings, { length: best.length, rank, token: partial }];
}

function rowsAt({ atoms, vocabulary: { table, names, rowName, knowsRows, ofPeople } }: Source, at: number): Reading[] {
  const match = matchName(rowName, atoms, at);
  // In 各客服工单数 a column comes first, though the table is called 客服工单.
  if (/^[各每按]$/.test(atoms[at - 1]?.key ?? "") && names.at(atoms, at)[0]) return [];
  const full = wordsOf(table.name);
  if (full.length > rowName.parts.length && full.every((key, i) => atoms[at + i]?.key === key))
    return [{ length: full.length, rank: RANK.rows, token: token("rows") }];
  // Sales can be counted, but where they are not, they are an amount that the table has no column for.
  const head = rowName.parts.at(-1);
  const { length = 0, concepts = [] } = atoms[at]?.phrases[0] ?? {};
  const isAmount = match && match.length > length ? head?.concepts.includes("sales") : concepts.includes("sales");
  if (isAmount && !/^(many|of|笔)$/.test(atoms[at - 1]?.key ?? "")) return [];
  // "Employees" names the rows of employees_final, but "order" not those of order_products.
  const noun = concepts.some((one) => NOUNS.includes(one)) && head?.concepts.length === 0 && !isHan(head.key);
  // "Claims" are the rows sooner than the column Claimed.
  const rank = match?.literal && !head?.concepts[0] ? RANK.inflected + 0.5 : RANK.rows;
  if (match && head && (noun || !match.missing.includes(head)))
    return [{ length: match.length, rank, token: token("rows") }];
  if (head && isHan(head.key) && head.key === atoms[at]?.key)
    return [{ length: 1, rank: RANK.guess, token: token("rows") }];
  const nouns = NOUNS.filter((noun) => !knowsRows && (!ofPeople || entries(PEOPLE).includes(noun)));
  if (means(rowName, "sales order transaction")) nouns.push("order", "transaction");
  if (concepts.some((noun) => nouns.includes(noun)))
    return [{ length, rank: RANK.guess, token: token("rows", { arg: "guessed" }) }];
  // The rest of a table's name says what all its rows are about.
  return match?.literal ? [{ length: match.length, rank: RANK.guess, token: token("whole", { arg: "table" }) }] : [];
}

function valuesAt({ text, atoms, vocabulary, found }: Source, at: number): Reading[] {
  return [...vocabulary.values.at(atoms, at), ...found.at(atoms, at)].flatMap(({ length }, _, all) => {
    const typed = text.slice(atoms[at]?.start, atoms[at + length - 1]?.end);
    const meanings = all.filter((other) => other.length === length).flatMap((other) => other.meanings);
    const closeness = ({ value, rank }: StoredValue): number => rank + (String(value).trim() === typed ? 0.5 : 0);
    const closest = Math.max(...meanings.map(closeness));
    const values = meanings.filter((value) => closeness(value) === closest);
    const kind = entryAt(atoms, at)?.kind ?? "";
    // "IN" is a state and "in" a preposition, but "it" can hardly be a pronoun where there is an IT department.
    const asStored = typed === "US" || (closest === 1.5 && (at > 0 ? /[A-Z]/ : /^[A-Z]{2}/).test(typed));
    const noPronoun = typed === "it" && /^(in|for|only|的)?$/.test(atoms[at - 1]?.key ?? "");
    const opening = at === 0 && kind === "filler" && length === 1 && closest !== 1.5;
    // "How many people" is not about the People department, but "in people" is.
    const counted = kind === "rows" && !/^(in|for|from)$/.test(atoms[at - 1]?.key ?? "");
    const silent = SILENT.test(kind) && !opening && !counted && typed.length > (isHan(typed) ? 1 : 3);
    const marked = closest >= 2 || asStored || noPronoun || silent;
    const runsOn = typed.includes(" ") && entryAt(atoms, at + length - 1) && !wordsOf(String(values[0]?.value))[1];
    if (runsOn || (/^[a-z]$/.test(typed) && !marked)) return [];
    return { length, rank: marked ? RANK.marked : RANK.value, token: token("value", { values }) };
  });
}

/** Numbers, periods, and quotes, which hold a value as a whole or else a text to look for. */
function literalsAt({ text, atoms, vocabulary, found }: Source, at: number): Reading[] {
  const start = atoms[at]?.start ?? 0;
  const lower = text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const number = readNumber(lower, start);
  const read = vocabulary.fields.some(isTime) ? readPeriod(lower, start) : undefined;
  // A table that labels its own fiscal years is asked by its labels.
  const labelled = vocabulary.fields.some(({ name }) => /fiscal|\bfy|财年/i.test(name));
  const period = labelled && isFiscal(read?.period) ? undefined : read;
  const timed = vocabulary.fields.some(({ column }) => column.format?.style === "duration");
  const length = timed ? readLength(lower, start) : undefined;
  QUOTED.lastIndex = start;
  const inner = QUOTED.exec(text)?.slice(1).join("").trim() ?? "";
  const quoted = /\p{L}/u.test(inner) && vocabulary.names.get(inner).length === 0;
  const meanings = [...vocabulary.values.get(inner), ...found.get(inner)];
  const values = meanings.filter(({ rank }) => meanings.every((other) => other.rank <= rank));
  const quotation = token(values[0] ? "value" : "text", { values, arg: inner });
  const until = (end: number | undefined, rank: number, literal: Token): Reading => ({
    length: atoms.findIndex((atom) => atom.end === end) + 1 - at,
    rank,
    token: literal,
  });
  const figure = token("number", { number: number?.number, arg: number?.percent ? "%" : "" });
  return [
    until(number?.end === period?.end ? undefined : number?.end, RANK.rows, figure),
    until(length?.end, RANK.thing, token("number", { number: length?.number, arg: `${length?.seconds}s` })),
    until(period?.end, RANK.thing, token("period", { period: period?.period })),
    until(quoted ? QUOTED.lastIndex : undefined, RANK.synonym, quotation),
  ];
}

/** The best reading of the atoms at a place. */
export function readAt(source: Source, at: number): Reading {
  const word = wordAt(source, at);
  const others = [valuesAt, rowsAt, literalsAt].flatMap((read) => read(source, at));
  const all = [word ?? [], namesAt(source, at, word), others]
    .flat()
    .filter(({ length }) => length > 0)
    .sort((a, b) => b.length - a.length || b.rank - a.rank);
  const [best = { length: 1, rank: 0, token: token("unknown") }] = all;
  // The rules may still find that the word is a value, or that "customers" needs its column.
  const rivals = all.filter(({ length }) => length === best.length).map((reading) => reading.token);
  const values = rivals.find((rival) => rival.values.length > 0)?.values ?? [];
  const fields = best.token.kind === "rows" ? (rivals.find((rival) => rival.thing)?.fields ?? []) : best.token.fields;
  return { ...best, token: { ...best.token, values, fields } };
}
