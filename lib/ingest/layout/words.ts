import { wordsOf } from "../types/reading";

const HEADER_WORDS = new Set(
  `account action address age amount answer area author body brand capital category channel city class client code col
  color colour column comment company content continent cost count country county currency customer date day department
  dept desc description detail district division email employee entity event family field file first gender genre grade
  group id index indicator industry input item job key kind label language last level link location manager measure member
  message method model month name nationality note number order organisation organization origin output owner parent
  password path period person phone place player position price product project province qty quantity quarter question
  rank rate rating reason record ref region remark response result role sample school score sector segment series sex shop site
  size source species state station status store student subject summary supplier surname symbol tag target task team term
  text time timestamp title topic town type unit url user username value variable vendor version week word year zip
  datum land ort stadt vorname nom pays ville nombre ciudad fecha país nome`.split(/\s+/),
);
const CHINESE_HEADER =
  /(名|名称|姓名|编号|序号|代码|编码|日期|时间|类型|类别|分类|部门|地区|区域|城市|省份|地址|状态|备注|说明|描述|内容|标题|性别|职位|岗位|项目|指标|科目|产品|商品|客户|门店|单位|国家|问题|答案|年份|月份|电话|邮箱|负责人|学历|品牌|渠道)$/;

/** Whether a cell reads like a column's name. */
export function isHeaderWord(cell: string): boolean {
  if (cell.length > 40 || /[@/]\w+\./.test(cell)) return false;
  const words = wordsOf(cell).split(/[^\p{L}]+/u);
  return (
    words.some((word) => HEADER_WORDS.has(word) || HEADER_WORDS.has(word.replace(/s$/, ""))) ||
    CHINESE_HEADER.test(cell.trim())
  );
}

const UNIT =
  /^([[(（].*[\])）]|[%‰°$£€¥#].{0,8}|.{0,8}[/°²³^·].{0,8}|[kmcnµμuMGhd]?(m|g|s|l|L|V|A|W|Wh|Pa|Hz|J|N|bar|mol|Ohm|Ω|t|B)\d?|[CFKh]|deg ?\w{0,5}|degrees?.{0,8}|sec|min|hrs?|hours?|days?|years?|volts?|rpm|ppm|ppb|psi|psu|ntu|dB\w?|mph|kph|knots?|lbs?|ft|in|ha|pcs|units?|count|number|no\.|per ?cent|tonnes?|persons?|thousands?|millions?|billions?|'?000s?|usd|eur|gbp|cny|utc|ts|rn|[ymdhs:/. -]{5,}|[万亿千百]?(元|美元|人|吨|个|件|台|户|次|米|平方米|公里|公斤|千克|公顷|岁|天)|℃)$/i;

export function isUnit(cell: string): boolean {
  return UNIT.test(cell.trim());
}

const TOTAL =
  "(?:grand |sub[- ]?)?totals?|sum|overall|gesamt(?:summe)?|(?:zwischen)?summe|insgesamt|totale|totaal|sous-total";
const CHINESE_TOTAL = String.raw`[合总小共總][\s　]*[计計]|汇总|总和`;
const AVERAGE = "^(?:average|mean|avg|平均值?|均值)$";
/** For JavaScript and DuckDB alike, ignoring case. */
export const TOTAL_LABEL = String.raw`\b(?:${TOTAL})\b|^all\b|${AVERAGE}|${CHINESE_TOTAL}|^全[国省市区年]$`;
const TOTAL_WITHIN = new RegExp(TOTAL_LABEL, "i");
const TOTAL_ALONE = new RegExp(String.raw`^(?:${TOTAL}|${CHINESE_TOTAL})[\s:：]*$`, "i");

export function mentionsTotal(cell: string): boolean {
  return TOTAL_WITHIN.test(cell);
}

export function saysAverage(cell: string): boolean {
  return new RegExp(AVERAGE, "i").test(cell.trim());
}

export function saysOnlyTotal(cell: string): boolean {
  return TOTAL_ALONE.test(cell.trim());
}

const FOOTNOTE =
  /^([*#†©]|\(?\d\d?[).] ?\D|\[\w\]|\(\w\) |(data )?sources?\b|(foot)?notes?\b|n\.?b\b|end of\b|(generated|exported|printed|prepared|created|last updated|updated|downloaded)\b|copyright|quelle|\(?\d+ (rows?|records?)\b|(数据|资料)?来源|[备附]?注|说明|制表|填表|填报|审核|单位负责人|导出)/i;

export function opensFootnote(cell: string): boolean {
  return FOOTNOTE.test(cell.trim());
}
