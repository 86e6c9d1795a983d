import { spacedName } from "./column-kind";
import { count } from "./counts";
import type { Bilingual } from "./locale";

/** What some rows are. `state` is where they stand in a span, such as that from hiring to leaving. */
export type Things = { noun?: string; state?: "current" | "former" | "new" | "ended" };

/** The English noun, its Chinese measure word, the Chinese noun, and other words for the same. */
const NOUNS =
  `employee 名 员工 emp staff worker headcount roster 职工 人员 工号 花名册; customer 位 客户 cust client 顾客;
  user 位 用户; member 位 会员; subscriber 位 订户; student 名 学生 学号; teacher 名 教师; patient 名 患者; person 个 人 people;
  respondent 位 受访者; candidate 名 候选人; applicant 名 申请人; manager 名 经理; player 名 球员; guest 位 客人; visitor 位 访客;
  order 笔 订单; transaction 笔 交易 txn 流水 交易流水; payment 笔 付款; deal 笔 商机 opportunity; invoice 张 发票; bill 张 账单; voucher 张 凭证;
  contract 份 合同; subscription 份 订阅; response 份 答卷; ticket 个 工单; booking 笔 预订; shipment 批 货运; lead 条 线索;
  product 种 产品 商品; item 种 物品; SKU 个 SKU; vendor 家 供应商 supplier; company 家 公司; account 个 账户; store 家 门店;
  project 个 项目; department 个 部门 dept; team 个 团队; region 个 地区 区域; country 个 国家; state 个 州; province 个 省份;
  city 个 城市; category 个 类别; segment 个 细分市场; session 次 会话; visit 次 访问; event 个 事件`
    .split(";")
    .map((entry) => entry.trim().split(" "))
    .map(([en = "", unit = "", zh = "", ...others]) => ({ en, unit, zh, words: [en, pluralOf(en), zh, ...others] }));
type Noun = Omit<(typeof NOUNS)[number], "words">;

const ROW: Noun = { en: "row", unit: "条", zh: "记录" };
/** These number a row without saying what it is. */
const NO_NOUN = /^(.{0,2}|row|line|index|serial|record|unique|ref|reference|entry|primary|seq)$/;
const STATES = {
  employee: {
    current: ["current #", "在职"],
    former: ["former #", "离职"],
    new: ["new #", "新入职"],
    ended: ["leaver", "离职"],
  },
  person: {
    current: ["current #", "现有"],
    former: ["former #", "已流失"],
    new: ["new #", "新"],
    ended: ["lost #", "流失"],
  },
  thing: {
    current: ["open #", "未结束的"],
    former: ["closed #", "已结束的"],
    new: ["new #", "新增"],
    ended: ["closed #", "结束的"],
  },
} satisfies Record<string, Record<NonNullable<Things["state"]>, [en: string, zh: string]>>;

function pluralOf(noun: string): string {
  if (noun === "person") return "people";
  if (/[^aeiou]y$/.test(noun)) return `${noun.slice(0, -1)}ies`;
  if (/(ss|us|x|ch|sh)$/.test(noun)) return `${noun}es`;
  return noun.endsWith("s") ? noun : `${noun}s`;
}

function known(word: string): Noun | undefined {
  return NOUNS.find(({ words }) => words.some((one) => one.toLowerCase() === word));
}

/** The well-known thing that a column or a table is named for: an order for "Order ID", an employee for 员工信息表. */
export function nounIn(name: string): string | undefined {
  const spaced = spacedName(name);
  const bare = spaced.replace(
    /( (id|name|no|number|code|data|list)|(?<=\p{Script=Han})id|编号|编码|名称|姓名|号|(信息|名单)?表?)$/u,
    "",
  );
  return (known(spaced) ?? known(bare))?.en;
}

/** A noun that we don't know is used only in its own language. */
function nounOf({ noun = "" }: Things): Noun {
  const found = known(noun.toLowerCase());
  if (found) return found;
  if (/\p{Script=Han}{2}/u.test(noun)) return { ...ROW, unit: "个", zh: noun };
  return NO_NOUN.test(noun) ? ROW : { ...ROW, en: noun };
}

function stated(things: Things): Noun {
  const noun = nounOf(things);
  if (!things.state || noun === ROW) return noun;
  const kind = noun.en === "employee" ? "employee" : "名位".includes(noun.unit) ? "person" : "thing";
  const [en, zh] = STATES[kind][things.state];
  return { ...noun, en: en.replace("#", () => noun.en), zh: zh + noun.zh };
}

/** Whether there is a better word for them than "rows". */
export function isNamed(things: Things = {}): boolean {
  return nounOf(things) !== ROW;
}

/** "employees", "员工". */
export function thingsOf(things: Things = {}): Bilingual {
  const { en, zh } = stated(things);
  return { en: en.replace(/\S+$/, pluralOf), zh };
}

/** "employee", "名员工": what follows "each" or 每. */
export function oneOf(things: Things = {}): Bilingual {
  const { en, unit, zh } = stated(things);
  return { en, zh: unit + zh };
}

/** The Chinese measure word: 名 for employees, 笔 for orders. */
export function unitOf(things: Things = {}): string {
  return nounOf(things).unit;
}

/** "494 current employees", "494名在职员工". */
export function countOfThings(number: number, things?: Things): Bilingual {
  const one = oneOf(things);
  return { en: `${count(number)} ${number === 1 ? one.en : thingsOf(things).en}`, zh: count(number) + one.zh };
}
