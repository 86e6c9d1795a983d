import { fold } from "@/lib/base/text-match";
import { namesIdentifier } from "@/lib/present/column-kind";
import {
  columnIn,
  columnsIn,
  END,
  itemsOf,
  LIST,
  type Place,
  pattern,
  type Rule,
  storedColumn,
  TAKE,
  unquoted,
  VALUE,
  WORDS,
} from "./rule";

// Clauses that take rows away or change values.

const ROWS = "rows?|records?|lines?|entries";
const COPIES = String.raw`(?:(?:the|any|all|exact)\s+)*(?:(?:duplicated?|repeated)\s+(?:${ROWS})|duplicates|dupes)`;
const REMOVING =
  "excluding|exclude|ignoring|ignore|without|removing|remove|dropping|drop|deleting|delete|skipping|not counting|leaving out|net of|get rid of|with no";
const LEAD = String.raw`(?:\b(?:after|once|with|but|and|when|if we)\s+)*`;
const BY_KEY = String.raw`(?:\s+(?:by|on|based on|using|with the same)\s+(?<key>${WORDS})${END})?`;
const KEEPING = String.raw`(?:,?\s*(?:and\s+)?keep(?:ing)?\s+(?:only\s+)?the\s+(?<keep>first|last|latest|newest|most recent|earliest|oldest)(?:\s+(?:one|row|record))?(?:\s+by)?(?:\s+(?<order>${WORDS})${END})??${END})?`;
const HAN_KEY = `(?:(?:按照?|根据|以)(?<key>(?:(?!按)[^,，;；。?？])+?)(?:为准)?)?`;
const HAN_KEEPING = `(?:[,，]?只?保留(?<order>${WORDS})??(?<keep>第一|最后|最新|最近|最早|最晚)的?(?:那?一?[条行个笔])?(?:记录)?)?`;
const HAN_AFTER = "(?:[之以]?后的?)?";

/** "Total by stage, excluding duplicates by owner" can't mean one row for each owner. */
function isKey(name: string, place: Place): boolean {
  const distinct = storedColumn(place, name)?.profile.distinct ?? 0;
  return !/\p{L}/u.test(place.rest) || namesIdentifier(name) || distinct * 2 >= place.vocabulary.table.rowCount;
}

const dedupe: Rule = {
  name: "remove duplicates by Email, keeping the last",
  patterns: [
    pattern`${LEAD}\b(?:(?:${REMOVING})\s+${COPIES}|${COPIES}\s+(?:are\s+)?(?:removed|dropped|excluded|ignored)|de-?dup\w*(?:\s+the\s+(?:table|data|rows))?)\b${BY_KEY}${KEEPING}`,
    pattern`${LEAD}\b(?:${REMOVING})\s+(?:duplicated?|repeated)\s+(?<thing>\p{L}+(?:\s+(?:ids?|numbers?|address(?:es)?))?)${KEEPING}`,
    pattern`\b(?:keep|keeping)\s+(?:only\s+)?one\s+row\s+(?:per|for each)\s+(?<key>${WORDS})${END}${KEEPING}`,
    pattern`(?:先|请|帮我)*${HAN_KEY}(?:去重(?!计数|数量|个?数|人数)|(?:去除|去掉|删除|删掉|排除|剔除|不含|不算|不计|忽略)(?:完全)?重复的?(?:行|记录|数据|项|值)?|把重复的?(?:行|记录|数据|项)?(?:去掉|删掉|删除|去除))(?:一下)?${HAN_KEEPING}${HAN_AFTER}`,
  ],
  read({ key, thing, keep, order }, place) {
    const named = columnsIn(key ?? thing, place);
    const columns = named?.every((name) => !key || isKey(name, place)) ? named : undefined;
    if (thing && !named) return undefined;
    const byTime = /latest|newest|recent|earliest|oldest|最新|最近|最早|最晚/i.test(keep ?? "");
    const [time, another] = place.vocabulary.times;
    const column = order ? columnIn(order, place) : byTime && !another ? time?.name : undefined;
    if ((order || (byTime && another)) && !column) return undefined;
    const last = /last|latest|newest|recent|最后|最新|最近|最晚/i.test(keep ?? "");
    return {
      step: {
        op: "dedupe",
        ...(columns && { columns }),
        ...(columns && column && { column }),
        ...(columns && last && { keep: "last" }),
      },
      leaves: key && !columns ? `${/\p{Script=Han}/u.test(place.rest) ? "按" : " by "}${key}` : undefined,
    };
  },
};

const showCopies: Rule = {
  name: "show the duplicate rows",
  patterns: [
    pattern`^\s*(?:show|list|which are|what are)\s+(?:me\s+)?${COPIES}${BY_KEY}`,
    pattern`^(?:列出|显示|查看|看看|找出)(?:所有)?${HAN_KEY}重复的?(?:行|记录|数据|项)|^哪些(?:行|记录)是?重复[的了]?`,
  ],
  read({ key }, place) {
    const columns = columnsIn(key, place);
    return key && !columns ? undefined : { step: { op: "dedupe", ...(columns && { columns }), keep: "repeated" } };
  },
};

const MERGING = String.raw`merg(?:e|ing)|combin(?:e|ing)|unify(?:ing)?|standardi[sz](?:e|ing)|normali[sz](?:e|ing)|consolidat(?:e|ing)|fix(?:ing)?|clean(?:ing)?(?:\s+up)?|group(?:ing)?`;
const MERGED =
  "merged|combined|unified|standardi[sz]ed|normali[sz]ed|consolidated|fixed|cleaned(?: up)?|counted as one|together";
const WHICH = String.raw`(?:(?:all|the|its|their|different|various|similar|variant|inconsistent)\s+)*`;
const VARIANTS = "(?:mis)?spellings?|variants|variations|typos";
const WAY = String.raw`(?:(?:an?|their|letter|legal|company)\s+)*(?:case|capitali[sz]ation|spacing|spaces|whitespace|punctuation|spelling|width|typos?|suffix(?:es)?)(?:\s+(?:like|such as)\s+[\w.]+(?:(?:,|,?\s+(?:or|and))\s+(?:inc|llc|ltd|corp|co|gmbh|plc)\b\.?)*)?`;
const DIFFERING = String.raw`\s+(?:that|which)\s+(?:only\s+)?differ\s+(?:only\s+|just\s+)?(?:in|by)\s+${WAY}(?:(?:,|,?\s+(?:or|and))\s+${WAY})*`;
const NAME = String.raw`(?:\p{L}+\s+){1,2}?`;
const HAN_VARIANTS = "(?:的)?(?:各种|所有|不同|多种|不一致)*的?(?:写法|拼写|叫法)";
const HAN_MERGING = "(?:合并|统一|归并|规范)(?:起来|一下|到一起|在一起)?";

const merge: Rule = {
  name: "merge the spellings of Vendor",
  patterns: [
    pattern`${LEAD}\b(?:${MERGING})\s+${WHICH}(?<before>${NAME})??(?:(?:names|values)${DIFFERING}|(?:${VARIANTS})\b(?:\s+(?:of|in|for)\s+(?<column>${WORDS})${END})?)`,
    pattern`${LEAD}\b(?:all|the|its|their|different|with|once|after)\s+${WHICH}(?<before>${NAME})??(?:${VARIANTS})(?:\s+(?:of|in)\s+(?<column>${WORDS}))?\s+(?:(?:are|is|were)\s+)?(?:${MERGED})\b`,
    pattern`${LEAD}\b(?:${MERGING})\s+${WHICH}(?<before>${NAME})names\b`,
    pattern`${LEAD}\b(?:standardi[sz]|normali[sz]|unify|clean)(?:e|ing)?(?:\s+up)?\s+(?<only>${WORDS})${END}`,
    pattern`${TAKE}(?<column>${WORDS})??(?:[里中][^,，;；。?？]*?)?${HAN_VARIANTS}都?${HAN_MERGING}${HAN_AFTER}`,
    pattern`(?:先|请|帮我)*${HAN_MERGING}(?<column>${WORDS})??[里中]?${HAN_VARIANTS}${HAN_AFTER}`,
  ],
  read({ before, column, only }, place) {
    const words = (only ?? column ?? before)?.trim();
    const named = columnIn(words, place);
    if (named) return { step: { op: "merge", column: named }, subject: named };
    // "The spellings of Globex" are those of whatever column the question then filters.
    const general = !words || /^(the same |each |a )?names?$|^(同一个?)?名[称字]$/i.test(words);
    return only
      ? undefined
      : { step: { op: "merge" }, leaves: general || /^(the same|each)/i.test(words) ? undefined : ` ${words} ` };
  },
};

const BLANK = /^(an? )?(blanks?|nothing|null|empty|空|空值|空白)$/i;
const BLANKS = String.raw`(?:(?:the|all|any)\s+)*(?:blanks?|missing|empty|nulls?|gaps)(?:\s+(?:values?|cells?))?`;
const HAN_BLANKS = "[里中]?的?(?:空值|空白|缺失值|空单元格)";

const fill: Rule = {
  name: "fill blanks in Region with Unknown",
  patterns: [
    pattern`${LEAD}\b(?:fill|filling|replace|replacing|treat|treating|count|counting)(?:\s+in)?\s+${BLANKS}\s+(?:(?:in|of)\s+)?(?<column>${WORDS})\s+(?:with|as)\s+(?<value>${VALUE})${END}`,
    pattern`\bfill\s+(?:down\s+(?<column>${WORDS})${END}|(?<above>${WORDS})\s+down\b)`,
    pattern`${TAKE}(?<column>${WORDS})${HAN_BLANKS}都?(?:填充|填|补|替换|改|当|记|算)[为成作上](?<value>${VALUE})${END}${HAN_AFTER}`,
    pattern`用(?<value>${VALUE})填[充补](?<column>${WORDS})(?:${HAN_BLANKS})?${END}${HAN_AFTER}`,
    pattern`${TAKE}(?:向下填充(?<column>${WORDS})${END}|(?<above>${WORDS})向下填充)${HAN_AFTER}`,
  ],
  read({ column, above, value }, place) {
    const named = columnIn(column ?? above, place);
    const down = value === undefined || /^(the )?(previous|last) value$|\babove$|^上一?[行面方]/i.test(value);
    if (!down && /^(the )?(average|mean|median)$|^(平均[值数]|均值|中位数)$/i.test(value)) return undefined;
    const given = /^(zero|零)$/i.test(value ?? "") ? "0" : unquoted(value);
    return named ? { step: { op: "fill", column: named, ...(!down && { value: given }) } } : undefined;
  },
};

const replace: Rule = {
  name: 'replace "n/a" with blank in Owner',
  patterns: [
    pattern`\b(?:replace|change)\s+(?<old>${LIST})\s+(?:with|to|by)\s+(?<value>${VALUE})\s+in\s+(?<column>${WORDS})${END}`,
    pattern`\b(?:replace|change)\s+(?<old>${LIST})\s+in\s+(?<column>${WORDS})\s+(?:with|to|by)\s+(?<value>${VALUE})${END}`,
    pattern`\bin\s+(?<column>${WORDS}),?\s+(?:replace|change)\s+(?<old>${LIST})\s+(?:with|to|by)\s+(?<value>${VALUE})${END}`,
    pattern`\breplace\s+(?<old>${VALUE})\s+with\s+(?<value>${VALUE})${END}`,
    pattern`${TAKE}(?:(?<column>${WORDS})(?:[里中]的?|的))?(?<old>${VALUE})都?(?:替换|改|换)[为成](?<value>${VALUE})${END}${HAN_AFTER}`,
  ],
  read({ old, value = "", column }, place) {
    const typed = itemsOf(old);
    const holding = (name: string, text: string): string[] =>
      (storedColumn(place, name)?.profile.values ?? []).flatMap((one) =>
        fold(String(one.value)) === fold(text) ? String(one.value) : [],
      );
    const holders = place.vocabulary.table.columns.filter(({ name }) => typed.every((text) => holding(name, text)[0]));
    const named = column ? columnIn(column, place) : holders.length === 1 ? holders[0]?.name : undefined;
    if (!named || !typed[0]) return undefined;
    const values = typed.flatMap((text) => (holding(named, text)[0] ? holding(named, text) : text));
    return {
      step: { op: "replace", column: named, values, ...(!BLANK.test(value.trim()) && { value: unquoted(value) }) },
    };
  },
};

const drop: Rule = {
  name: "delete rows where Amount is under 0",
  patterns: [
    pattern`\b(?:drop|delete|remove)\s+(?:(?:the|all)\s+)*(?:${ROWS})\s+(?<condition>(?:where|with|whose|that|in which)\s+${WORDS})${END}`,
    pattern`${TAKE}(?:删除|删掉|去掉|剔除)(?<condition>${WORDS})的(?:行|记录|数据)${HAN_AFTER}`,
    pattern`${TAKE}(?<condition>${WORDS})的(?:行|记录|数据)都?(?:删除|删掉|去掉|剔除)${HAN_AFTER}`,
  ],
  read: ({ condition = "" }) => ({
    step: { op: "drop" },
    condition: /^(where|with|whose|that|in which)\s/i.test(condition)
      ? `list rows ${condition}`
      : `列出${condition}的记录`,
  }),
};

export const ROW_RULES: Rule[] = [showCopies, dedupe, merge, fill, drop];
/** It takes any "change … to …", so it is tried last. */
export const LAST_RULES: Rule[] = [replace];
