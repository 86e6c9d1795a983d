import { unique } from "@/lib/base/lists";

const AGREEMENT = `(strongly|very|completely|extremely) (disagree|(dis|un)satisfied|unlikely|unhappy)|(非常|很|完全|强烈)(不(同意|满意|认同|赞同)|反对)
    ¦ disagree|(dis|un)satisfied|unlikely|unhappy|不(同意|满意|认同|赞同)|反对
    ¦ (somewhat|slightly) (disagree|(dis|un)satisfied|unlikely)|(不太|比较不|有点不)(同意|满意|认同|赞同)
    ¦ neutral|neither.*|undecided|一般|中立|不确定
    ¦ (somewhat|slightly) (agree|satisfied|likely)|(比较|基本|有点)(同意|满意|认同|赞同)
    ¦ agree|satisfied|likely|happy|同意|满意|认同|赞同
    ¦ (strongly|very|completely|extremely) (agree|satisfied|likely|happy)|(非常|很|完全|强烈)(同意|满意|认同|赞同)`;

/** A scale's steps, in order, are separated by bars, and a step is a pattern for its spellings. */
const SCALES = [
  "jan(uary)? ¦ feb(ruary)? ¦ mar(ch)? ¦ apr(il)? ¦ may ¦ june? ¦ july? ¦ aug(ust)? ¦ sep(t|tember)? ¦ oct(ober)? ¦ nov(ember)? ¦ dec(ember)?",
  "mon(day)?|(周|星期|礼拜)一 ¦ tue(s|sday)?|(周|星期|礼拜)二 ¦ wed(nesday)?|(周|星期|礼拜)三 ¦ thu(rs?|rsday)?|(周|星期|礼拜)四 ¦ fri(day)?|(周|星期|礼拜)五 ¦ sat(urday)?|(周|星期|礼拜)六 ¦ sun(day)?|(周|星期|礼拜)[日天]",
  "spring|春[季天]? ¦ summer|夏[季天]? ¦ autumn|fall|秋[季天]? ¦ winter|冬[季天]?",
  "morning|早上|上午 ¦ noon|midday|中午 ¦ afternoon|下午 ¦ evening|傍晚|晚上 ¦ night|夜间|深夜",
  AGREEMENT,
  "never|从不 ¦ rarely|seldom|很少 ¦ occasionally|偶尔 ¦ sometimes|有时 ¦ often|frequently|经常 ¦ usually ¦ always|总是",
  "very (poor|bad)|terrible|很差 ¦ poor|bad|较?差|不合格 ¦ fair|average|一般|中等?|合格 ¦ good|良好?|较?好 ¦ very good|很好 ¦ excellent|优秀? ¦ outstanding|卓越",
  "very low|[很极]低 ¦ low|较?低 ¦ medium|moderate|normal|mid|中等? ¦ high|较?高 ¦ very high|[很极]高 ¦ urgent|紧急 ¦ critical",
  "xxs ¦ xs ¦ s|small|小型? ¦ m|medium|中型? ¦ l|large|大型? ¦ xl ¦ xxl",
  "intern|实习 ¦ entry|junior|初级 ¦ mid|intermediate|中级 ¦ senior|高级 ¦ lead|资深 ¦ principal|专家",
  "一 二 三 四 五 六 七 八 九 十 十一 十二".replace(/\S+/g, "第?$&(月份?|季度|级|等|年级|周)").replaceAll(" ", "¦"),
].map(stepsOf);

function stepsOf(scale: string): RegExp[] {
  return scale.split("¦").map((step) => new RegExp(`^(${step.trim()})$`, "i"));
}

function plainLabel(label: string): string {
  return label.normalize("NFKC").trim().replace(/\.$/, "").replaceAll("_", " ");
}

/** The answers on either side of the middle of a scale of agreement or satisfaction. */
export function sidesOfScale(labels: string[]): { agree: string[]; disagree: string[] } {
  const steps = stepsOf(AGREEMENT);
  const among = (some: RegExp[]): string[] =>
    labels.filter((label) => some.some((step) => step.test(plainLabel(label))));
  const middle = Math.floor(steps.length / 2);
  return { agree: among(steps.slice(middle + 1)), disagree: among(steps.slice(0, middle)) };
}

/** Answers that stand outside any scale, and come after it. */
const OFF_SCALE = /^(n\/?a|other|unknown|not applicable|don'?t know|prefer not to say|其[他它]|未知|不适用|不知道)$/i;
const BAND =
  /^(<|≤|under|below|less than|>|≥|over|above|more than)|^\D?[\d,.]+\D{0,2}((-|–|~|to|到|至)\s*\D?\d|\+|以[上下内])/i;
const OPEN_BELOW = /^(<|≤|under|below|less than)|以[下内]/i;
const NUMBER = /\d[\d,]*(\.\d+)?/;
const MOST_LABELS = 24;

function placesOnScale(labels: string[]): number[] | undefined {
  return SCALES.map((steps) => labels.map((label) => steps.findIndex((step) => step.test(label)))).find(
    (places) => !places.includes(-1),
  );
}

/** L1 to L10 differ only in a number, and bands ("under 30", "30-39") follow their first one. */
function placesByNumber(labels: string[]): number[] | undefined {
  const alike = unique(labels.map((label) => label.replace(NUMBER, "#"))).length === 1;
  if (!labels.every((label) => NUMBER.test(label) && (alike || BAND.test(label)))) return undefined;
  return labels.map((label) => {
    const [, digits = "", unit = ""] = /(\d[\d,.]*)(?:\s*[-–~到至]\s*[\d.]+)?(k\b|千|万|m\b)?/i.exec(label) ?? [];
    const scale = (!alike && { k: 1e3, 千: 1e3, 万: 1e4, m: 1e6 }[unit.toLowerCase()]) || 1;
    return Number.parseFloat(digits.replaceAll(",", "")) * scale - (OPEN_BELOW.test(label) ? 1e-6 : 0);
  });
}

/** All of a column's labels in their natural order, if they have one. */
export function inNaturalOrder(labels: string[]): string[] | undefined {
  const onScale = labels.filter((label) => !OFF_SCALE.test(label.trim()));
  if (onScale.length < 2 || onScale.length > MOST_LABELS) return undefined;
  const plain = onScale.map(plainLabel);
  const places = placesOnScale(plain) ?? placesByNumber(plain);
  const placeOf = (label: string): number => places?.[onScale.indexOf(label)] ?? Number.MAX_VALUE;
  return places && labels.toSorted((a, b) => placeOf(a) - placeOf(b));
}
