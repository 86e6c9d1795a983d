import { fold } from "@/lib/base/text-match";
import { numberOf, readNumber, WHOLE_NUMBER } from "@/lib/language/numbers";
import type { CleanStep } from "@/lib/plan/plan";
import { isNumeric, namesMoney } from "@/lib/present/column-kind";
import {
  type Clause,
  columnIn,
  columnsIn,
  END,
  itemsOf,
  LIST,
  NEXT,
  type Place,
  pattern,
  QUOTED,
  type Rule,
  SEPARATOR,
  separatorFor,
  storedColumn,
  TAKE,
  unquoted,
  VALUE,
  WORDS,
} from "./rule";

// Clauses that add, rename or hide columns.

const HAN_AFTER = "(?:[之以]?后的?)?";
const AT = String.raw`\s+(?:by|on|at)\s+(?:(?:the|an?|each)\s+)?(?<separator>${SEPARATOR})`;
const NAMES = String.raw`${LIST}\s+and\s+(?!(?:${NEXT})\b)${VALUE}|${WORDS}(?:,\s*(?!and\b|${NEXT})[^,，;；。?？\s]+)+`;
const AS = String.raw`(?:\s+(?:as|into|called|named)\s+(?:a (?:new )?column (?:called |named )?)?(?<as>${VALUE}))?`;

const split: Rule = {
  name: "split Location into city and state",
  patterns: [
    pattern`\b(?:split|splitting|separate)\s+(?<column>${WORDS})(?:${AT})?\s+into\s+(?:(?<rows>(?:separate\s+|multiple\s+)?rows|one row per \p{L}+)|(?:two|2)\s+(?:columns|parts)|(?<names>${NAMES}))(?:${AT.replace("<separator>", "<late>")})?${END}`,
    pattern`\b(?:split|splitting)\s+(?<column>${WORDS})${AT}`,
    pattern`${TAKE}(?:(?:按|用|以)(?<late>${SEPARATOR})[把将]?)?(?<column>${WORDS})(?:(?:按照?|用|以)(?<separator>${SEPARATOR}))?(?:拆分|拆开|拆|分列)(?:[成为](?:(?<rows>多行|行)|[两2]列|(?<names>${WORDS})(?:[两三四]列)?))?${END}${HAN_AFTER}`,
  ],
  read({ column, separator, late, rows, names }, place) {
    const named = columnIn(column, place);
    const mark = named && separatorFor(separator ?? late, storedColumn(place, named));
    if (!named || !mark || storedColumn(place, named)?.type !== "text") return undefined;
    if (rows) return { step: { op: "unlist", column: named, separator: mark }, subject: named };
    const as = names ? itemsOf(names) : [`${named} 1`, `${named} 2`];
    const aliases: Clause["aliases"] = [
      [/(?:the )?(?:first|left) (?:part|half|piece)|前半(?:部分|段|截)|第一(?:部分|段|列)|前面的?部分/i, String(as[0])],
      [
        /(?:the )?(?:second|last|right) (?:part|half|piece)|后半(?:部分|段|截)|第二(?:部分|段|列)|后面的?部分/i,
        String(as[1]),
      ],
    ];
    return as[1] ? { step: { op: "split", column: named, separator: mark, as }, aliases } : undefined;
  },
};

const PART_NAMES = { domain: [" domain", "域名"], number: [" number", "数字"], other: [" part", "片段"] };

function extracted(step: CleanStep & { column: string }, as: string | undefined, alone: boolean): Clause {
  const [en, zh] = PART_NAMES[step.part === "domain" || step.part === "number" ? step.part : "other"];
  const name = as ? unquoted(as) : step.column + (/\p{Script=Han}/u.test(step.column) ? zh : en);
  const aliases: Clause["aliases"] =
    step.part === "domain" ? [[/(?<![\p{L}] )domains?\b|(?<=by |per |each )domain\b|域名/iu, name]] : [];
  return { step: { ...step, as: [name] }, ...(alone ? { subject: name, aliases } : { leaves: ` ${name} ` }) };
}

const VERB = String.raw`(?<verb>\b(?:extract|get|pull out|take)\s+)?(?:\bthe\s+)?`;
const PART = String.raw`(?:(?<domain>domains?)|(?<number>numbers?|digits)|(?<end>first|last)\s+(?<length>${WHOLE_NUMBER})\s+(?:characters?|letters?|digits?|chars?)|(?:part|text)\s+(?<side>before|after)\s+(?:the\s+)?(?<separator>${SEPARATOR}))`;
const HAN_PART = `(?:(?<domain>域名)|(?<number>数字)|(?<end>[前后])(?<length>${WHOLE_NUMBER})(?:位|个字符|个字)|(?<separator>${SEPARATOR})之?(?<side>[前后])面?的(?:部分|内容))`;

const extract: Rule = {
  name: "extract the domain from Email; deals by email domain",
  patterns: [
    pattern`${VERB}\b${PART}\s+(?:of|from|in)\s+(?<column>${WORDS})${AS}${END}`,
    pattern`${VERB}\b(?<column>e-?mail|website|url)(?:\s+address)?\s+(?<domain>domains?)\b${AS}`,
    pattern`(?<verb>从)(?<column>${WORDS})[里中]?提取出?${HAN_PART}(?:作为(?<as>${VALUE})${END})?${HAN_AFTER}`,
    pattern`(?:(?<verb>提取出?|取出)|(?<=按|各|每个|^))(?<column>(?:(?!按|各)[^,，;；。?？])+?)[里中]?的?${HAN_PART}(?:作为(?<as>${VALUE})${END})?`,
  ],
  read({ verb, column, domain, number, end, length = "", side, separator, as }, place) {
    const named = columnIn(column, place);
    // "Number of accounts" counts, and a table that has its domains needs none made.
    const isPlain =
      !verb && (number || (domain && place.vocabulary.table.columns.some(({ name }) => /domain|域名/i.test(name))));
    if (!named || isPlain) return undefined;
    const step = { op: "extract" as const, column: named };
    if (domain || number) return extracted({ ...step, part: domain ? "domain" : "number" }, as, !!verb);
    if (end)
      return extracted(
        { ...step, part: /first|前/i.test(end) ? "first" : "last", value: numberOf(length) },
        as,
        !!verb,
      );
    const value = separatorFor(separator, storedColumn(place, named));
    return extracted({ ...step, part: /before|前/i.test(side ?? "") ? "before" : "after", value }, as, !!verb);
  },
};

type Range = { name: string; low?: number; high?: number; withLow: boolean; withHigh?: boolean };

/** "<10k", "10k-50k", "5000以上". A range that doesn't say leaves its upper end to whatever comes next. */
function rangeOf(name: string, words: string): Range | undefined {
  const text = words.normalize("NFKC").replace(/[$€£¥元]/g, "");
  const numbers: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const read = /\d/.test(text[at] ?? "") ? readNumber(text, at) : undefined;
    if (read)
      numbers.push(
        (/(^|[^\w万亿%\s])\s*-$|(to|under|over|below|above) -$/.test(text.slice(0, at)) ? -1 : 1) *
          (read.percent ? read.number / 100 : read.number),
      );
    at = read ? read.end - 1 : at;
  }
  const [first, second] = numbers;
  if (first === undefined) return /rest|else|other|其余|其他/i.test(text) ? { name, withLow: true } : undefined;
  if (second !== undefined) return { name, low: first, high: second, withLow: true };
  if (/<=|≤|up to|at most|or (less|under|below|fewer)|and (under|below)|及以下|以内|不超过|不高于/i.test(text))
    return { name, high: first, withLow: true, withHigh: true };
  if (/<|under|below|less|fewer|以下|小于|低于|不足|不到/i.test(text))
    return { name, high: first, withLow: true, withHigh: false };
  return {
    name,
    low: first,
    withLow: /[+≥]|>=|at least|or (more|over|above)|and (up|over|above)|以上|不低于|起/i.test(text),
  };
}

function bucketsOf(list: string): CleanStep["buckets"] {
  const entries = [...list.matchAll(/([^,，、()（）]+?)\s*[(（]([^)）]+)[)）]/gu)];
  const ranges = entries.map(([, name = "", words = ""]) =>
    rangeOf(unquoted(name.replace(/^\s*(and\s+|or\s+|[和与及])/i, "")), words),
  );
  if (ranges.length < 2 || !ranges.every((range) => range !== undefined)) return undefined;
  const edge = ({ low, high }: Range): number =>
    (low ?? high ?? Number.POSITIVE_INFINITY) + (low === undefined ? -0.5 : 0);
  return ranges
    .sort((a, b) => edge(a) - edge(b))
    .map(({ name, high, withHigh }, at) => {
      const next = ranges[at + 1];
      // "30-39" is followed by "40+", and 39.5 must fall somewhere.
      if (next?.low !== undefined)
        return next.withLow && !withHigh ? { name, under: next.low } : { name, upTo: withHigh ? high : next.low };
      return high === undefined ? { name } : withHigh === false ? { name, under: high } : { name, upTo: high };
    });
}

const BANDS = String.raw`(?<bands>(?:[^,，、()（）;；]+[(（][^)）]+[)）]\s*[,，、]?\s*)+[^,，、()（）;；]+[(（][^)）]+[)）])`;

const bucket: Rule = {
  name: "bucket Amount into Small (<10k), Medium (10k-50k) and Large (>50k)",
  patterns: [
    pattern`\b(?:bucket|group|band|bin|classify|categori[sz]e|split|divide|label|segment)\s+(?:(?<things>${WORDS})\s+by\s+)?(?<column>${WORDS})(?:\s+(?:into|as)|:)\s+${BANDS}`,
    pattern`${TAKE}(?:(?<things>${WORDS})?按照?)?(?<column>${WORDS})(?:划?分|分档|分组|分段)[成为：:]${BANDS}(?:[两三四五几][档类组段])?${HAN_AFTER}`,
  ],
  read({ column, bands = "" }, place) {
    const amounts = place.vocabulary.table.columns.filter((one) => isNumeric(one) && namesMoney(one.name));
    const named = columnIn(column, place);
    const own =
      named && isNumeric(storedColumn(place, named) ?? { type: "number" })
        ? named
        : amounts[1]
          ? undefined
          : amounts[0]?.name;
    const buckets = bucketsOf(bands);
    if (!own || !buckets || (own !== named && !named)) return undefined;
    const name = /\p{Script=Han}/u.test(own) ? `${own}分档` : `${own} bucket`;
    return {
      step: { op: "bucket", column: own, buckets, as: [name] },
      subject: name,
      aliases: [[/(?<=(?:by|per|each) )(?:bucket|band|group)\b/i, name]],
    };
  },
};

const formula: Rule = {
  name: "add a column Margin = Amount - Cost",
  patterns: [
    pattern`\b(?:add|create|make)\s+(?:an?\s+)?(?:new\s+)?(?:column|field)\s+(?:called\s+|named\s+)?(?<as>${VALUE})\s*(?:=|:|\sas\s|\sequal to\s)\s*(?<formula>(?:${QUOTED}|\((?:[^()]|\([^()]*\))*\)|[^,，;；。?？()"'“‘「])+?)${END}`,
    pattern`(?:新增|添加|增加|加)一?个?(?:列|字段)\s*(?<as>${VALUE})\s*(?:[=＝:：]|等于)\s*(?<formula>(?:${QUOTED}|\((?:[^()]|\([^()]*\))*\)|[^,，;；。?？()"'“‘「])+?)${END}`,
  ],
  read: ({ as, formula: text = "" }) => ({ step: { op: "formula", as: [unquoted(as)], formula: text.trim() } }),
};

const rename: Rule = {
  name: "rename Amount to Deal value",
  patterns: [
    pattern`\brename\s+(?<column>${WORDS})\s+(?:to|as)\s+(?<as>${VALUE})${END}`,
    pattern`${TAKE}(?<column>${WORDS})(?:重命名|改名|更名)[为成叫](?<as>${VALUE})${END}${HAN_AFTER}`,
  ],
  read({ column, as }, place) {
    const named = columnIn(column, place);
    return named ? { step: { op: "rename", column: named, as: [unquoted(as)] } } : undefined;
  },
};

const TYPES: [RegExp, NonNullable<CleanStep["type"]>][] = [
  [/integer|whole|整数/i, "integer"],
  [/number|numeric|decimal|数[字值]/i, "number"],
  [/time|时间/i, "datetime"],
  [/date|日期/i, "date"],
];

const retype: Rule = {
  name: "convert Zip to text",
  patterns: [
    pattern`\b(?:convert|change|cast|treat|read|parse)\s+(?:the type of\s+)?(?<column>${WORDS})\s+(?:to|into|as)\s+(?:an?\s+)?(?<type>text|string|integers?|whole numbers?|numbers?|numeric|decimals?|datetimes?|dates?)${END}`,
    pattern`${TAKE}(?<column>${WORDS})(?:的?类型)?(?:转换?|改|设)[为成](?<type>文本|字符串|整数|数[字值]|日期时间|日期)(?:类型|格式|型)?${END}${HAN_AFTER}`,
  ],
  read({ column, type = "" }, place) {
    const named = columnIn(column, place);
    return named
      ? { step: { op: "retype", column: named, type: TYPES.find(([words]) => words.test(type))?.[1] ?? "text" } }
      : undefined;
  },
};

const hide: Rule = {
  name: "hide the columns Email and Contact",
  patterns: [
    pattern`\b(?:hide\s+(?:the\s+)?(?:columns?\s+)?|(?:remove|drop|delete)\s+(?:the\s+)?columns?\s+)(?<columns>${LIST}\s+and\s+${WORDS}|${WORDS})${END}`,
    pattern`\b(?:remove|drop|delete)\s+(?<columns>${WORDS})\s+columns?\b`,
    pattern`(?:隐藏(?<columns>${WORDS})(?:这?[两三几]?列)?${END}|(?:删除|删掉|去掉)(?<gone>${WORDS})这?[一两三几]?列)${HAN_AFTER}`,
  ],
  read({ columns, gone }, place) {
    const named = columnsIn(columns ?? gone, place);
    return named && { step: { op: "hide", columns: named } };
  },
};

function lookupOf(said: Record<string, string | undefined>, place: Place): Clause | undefined {
  const from = fold(unquoted(said.from)).replace(/^the | table$|表$/g, "");
  const other = place.others.find(
    ({ table }) => [from, `${from}表`].includes(fold(table.name)) || fold(table.name).replaceAll("_", " ") === from,
  );
  const there = other && { vocabulary: other, made: [] };
  const columns = there && columnsIn(said.columns, there);
  if (!there || !columns) return undefined;
  const shared = other.table.columns.filter(({ name }) => !columns.includes(name) && columnIn(name, place) === name);
  const key = said.key ?? (shared.length === 1 ? shared[0]?.name : undefined);
  const [column, match] = [columnIn(key, place), columnIn(key, there)];
  return column && match ? { step: { op: "lookup", column, from: other.table.name, match, columns } } : undefined;
}

const lookup: Rule = {
  name: "look up Region from accounts by Account",
  patterns: [
    pattern`\b(?:v?look\s?up|bring in|pull in|add)\s+(?<columns>${LIST})\s+(?:from|in)\s+(?<from>${WORDS})(?:\s+(?:by|on|using|matching(?: on)?)\s+(?<key>${WORDS}))?${END}`,
    pattern`(?:(?:按|根据)(?<key>${WORDS}))?从(?<from>${WORDS})[里中]?(?:查找|匹配|带出|查出|补充)(?<columns>${WORDS})${END}${HAN_AFTER}`,
  ],
  read: lookupOf,
};

export const COLUMN_RULES: Rule[] = [formula, bucket, split, extract, rename, retype, hide, lookup];
