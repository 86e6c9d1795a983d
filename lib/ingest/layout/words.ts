import { wordsOf } from "../types/reading";

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

const NAMING_WORDS = wordSet(
  `abbreviation acronym address age alias amount answer artist brand category city class club code col color colour
  column comment completion content context continent cost count country county course currency date definition
  department dept desc description detail difficulty district division emotion entity ethnicity example explanation
  feedback filename firstname format fullname function gender genre grade headline id index indicator industry input
  instruction intent keyword kind label language lastname level location manufacturer meaning measure method model
  name nationality nickname note number occupation origin output password path period person place position postcode
  price priority profession prompt province publisher qty quantity quarter query rank rate rating reason record ref
  region remark response result review role sample score section sector segment sentence sentiment series severity
  sex size sku source species state status street subcategory subject summary surname symbol tag target term
  territory time timestamp title topic town translation type unit url username value variable variety venue version
  website word zip zone datum ort stadt vorname nom pays ville nombre ciudad fecha país nome`,
);
/** As often a cell's value as a column's name. */
const TWO_WAY_WORDS = wordSet(
  `account action area author body branch capital channel client company contact customer day email employee event
  family field file first group item job key land last link manager member message mobile month office order
  organisation organization owner parent phone player product project question school shop site station store
  student supplier task team text user vendor week year`,
);
const CHINESE_HEADER =
  /(名|名称|姓名|编号|序号|代码|编码|日期|时间|类型|类别|分类|部门|地区|区域|城市|省份|地址|状态|备注|说明|描述|内容|标题|性别|职位|岗位|项目|指标|科目|产品|商品|客户|门店|单位|国家|问题|答案|年份|月份|电话|邮箱|负责人|学历|品牌|渠道)$/;

/** Hardly ever anything but a column's name. */
const SURE_NAME =
  /^((\p{L}+ )?(name|description|category)|\p{L}+ id|surname|username|gender|nationality|department|timestamp|姓名|性别|\p{L}{0,4}(名称|编号|序号))$/u;

const wordsIn = (cell: string): string[] => wordsOf(cell).match(/\p{L}+/gu) ?? [];
const isAmong = (words: Set<string>, word: string): boolean => words.has(word) || words.has(word.replace(/s$/, ""));
const isUsual = (word: string): boolean => isAmong(NAMING_WORDS, word) || isAmong(TWO_WAY_WORDS, word);

/** Whether a cell reads like a column's name. */
export function isHeaderWord(cell: string): boolean {
  if (cell.length > 40 || /[@/]\w+\./.test(cell)) return false;
  return wordsIn(cell).some(isUsual) || CHINESE_HEADER.test(cell.trim());
}

/**
 * What a cell's wording proves. "Name" is `sure`; "Job Title" is `usual`; "Manager" is `two-way`, being a value too;
 * and "Kansas City" is `other`, since one of its words is no part of any usual name.
 */
export function wordingOf(cell: string): "sure" | "usual" | "two-way" | "other" {
  const words = wordsIn(cell);
  const last = words.at(-1);
  if (SURE_NAME.test(words.join(" ")) || SURE_NAME.test(cell.toLowerCase())) return "sure";
  if (CHINESE_HEADER.exec(cell)?.index === 0) return "usual";
  if (!last || !words.every(isUsual)) return "other";
  return isAmong(TWO_WAY_WORDS, last) ? "two-way" : "usual";
}

const UNIT =
  /^([[(（].*[\])）]|[%‰°$£€¥#].{0,8}|.{0,8}[/°²³^·].{0,8}|[kmcnµμuMGhd]?(m|g|s|l|L|V|A|W|Wh|Pa|Hz|J|N|bar|mol|Ohm|Ω|t|B)\d?|[CFKh]|deg ?\w{0,5}|degrees?.{0,8}|sec|seconds?|min|hrs?|hours?|days?|years?|volts?|rpm|ppm|ppb|psi|psu|ntu|dB\w?|mph|kph|knots?|lbs?|ft|in|ha|pcs|units?|count|number|no\.|per ?cent|tonnes?|persons?|thousands?|millions?|billions?|'?000s?|usd|eur|gbp|cny|utc|ts|rn|[ymdhs:/. -]{5,}|[万亿千百]?(元|美元|人|吨|个|件|台|户|次|米|平方米|公里|公斤|千克|公顷|岁|天)|℃)$/i;

export function isUnit(cell: string): boolean {
  // "Year, Day, Hour" are a log's first columns.
  return UNIT.test(cell.trim()) && !/^(Year|Day|Hour|YEAR|DAY|HOUR)$/.test(cell.trim());
}

const TOTAL =
  "(?:grand |column |sub[- ]?)?totals?|sum|overall|gesamt(?:summe)?|(?:zwischen)?summe|insgesamt|totale|totaal|sous-total";
const CHINESE_TOTAL = String.raw`[合总小共總][\s　]*[计計]|汇总|总和|[年月]累计`;
const AVERAGE = "^(?:average|mean|avg|平均值?|均值)$";
/** For JavaScript and DuckDB alike, ignoring case. */
export const TOTAL_LABEL = String.raw`\b(?:${TOTAL})\b|^all\b|${AVERAGE}|${CHINESE_TOTAL}|^全[国省市区年]$`;
const TOTAL_WITHIN = new RegExp(TOTAL_LABEL, "i");
const TOTAL_ALONE = new RegExp(String.raw`^(?:${TOTAL}|${CHINESE_TOTAL})[\s:：]*$`, "i");
const TOTAL_AT_AN_END = new RegExp(String.raw`^\W*(?:${TOTAL})\b|\b(?:${TOTAL})\W*$|${CHINESE_TOTAL}`, "i");

/** For DuckDB, ignoring case. */
export const BALANCE_LABEL = String.raw`\b(balance|saldo|solde|kontostand|endsaldo)\b|余额`;

/** `17`, `#1004`, `A-12`; but not `1月小计`. For JavaScript and DuckDB alike. */
export const CODE = "[!-/:-~]*[0-9][!-~]*";
const CODE_ALONE = new RegExp(`^${CODE}$`);

export function isCode(cell: string): boolean {
  return CODE_ALONE.test(cell);
}

export function mentionsTotal(cell: string): boolean {
  return TOTAL_WITHIN.test(cell);
}

export function saysAverage(cell: string): boolean {
  return new RegExp(AVERAGE, "i").test(cell.trim());
}

/** `Total due`, `North Total`, `合计金额`; but not `All other`, `Average` or a word in the middle of a name. */
export function callsTotal(cell: string): boolean {
  return TOTAL_AT_AN_END.test(cell.trim());
}

export function saysOnlyTotal(cell: string): boolean {
  return TOTAL_ALONE.test(cell.trim());
}

/** What Excel calls a pivot table's first column. */
export function opensPivotTable(name: string): boolean {
  return /(^| )(Row Labels|Zeilenbeschriftungen|Étiquettes de lignes|行标签)$/.test(name);
}

const FOOTNOTE =
  /^([*#†©]|\(?\d\d?[).] ?\D|\[\w\]|\(\w\) |(data )?sources?\b|(foot)?notes?\b|n\.?b\b|end of\b|(generated|exported|printed|prepared|created|last updated|updated|downloaded)\b|copyright|quelle|\(?\d+ (rows?|records?)\b|(数据|资料)?来源|[备附]?注|说明|制表|填表|填报|审核|单位负责人|导出)/i;

const DETAIL =
  /\b(by|on|date|name|title|published|released?|issued|revised|updated|purpose|scope|coverage|frequency|licen[cs]e|report)$|[:：]$|(人|者|版本|用途|来源|范围|口径)$/i;

/** Whether a cell reads like the label of a detail on a cover sheet: `Prepared by`, `Version`, `编制单位`. */
export function isDetailLabel(cell: string): boolean {
  if (/\d/.test(cell) || cell.length > 40) return false;
  return DETAIL.test(cell) || CHINESE_HEADER.test(cell) || opensFootnote(cell) || wordingOf(cell) !== "other";
}

export function opensFootnote(cell: string): boolean {
  return FOOTNOTE.test(cell.trim());
}
