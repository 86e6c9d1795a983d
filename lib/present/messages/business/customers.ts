import { cellOfTime, DAY, timeOf } from "@/lib/plan/periods";
import { count, counted } from "../../counts";
import type { Bilingual } from "../../locale";
import { countOfThings, thingsOf } from "../../things";
import type { Message, MessageCatalogue } from "../catalogue";
import { both } from "../query/words";
import { percent } from "../results/claim";
import { during, pair, statement, UNIT_WORDS } from "./breakdown";

export type CustomerShow = "cohorts" | "new" | "kept" | "lost" | "repeat" | "rfm";
export const CUSTOMER_FIGURES = [
  ...["customers", "cohort", "since", "retention", "new", "returning", "newShare", "newAmount", "returningAmount"],
  ...[
    "before",
    "kept",
    "lost",
    "churn",
    "repeat",
    "repeaters",
    "firstSeen",
    "lastSeen",
    "segment",
    "amount",
    "recency",
    "orders",
  ],
] as const;
export const RFM_SEGMENTS = [
  pair("Champions", "核心客户"),
  pair("Loyal", "忠诚客户"),
  pair("Promising", "潜力客户"),
  pair("At risk", "待挽留客户"),
  pair("Dormant", "沉睡客户"),
];

type Figure = (typeof CUSTOMER_FIGURES)[number];
type About = { noun?: string; where?: Message };
type Said = About & {
  show: CustomerShow;
  from: string;
  to: string;
  /** The first day of the period before. */
  since?: string;
  dated: boolean;
  /** The period is still going on. */
  unfinished?: boolean;
  figures: Partial<Record<Figure | "matching" | "total", number>>;
  amount?: { of: string; value: Message };
};
type Cohorts = About & {
  grain: string;
  later: number;
  back: number;
  members: number;
  cohort?: Message;
  /** Only the cohorts whose later period is over are counted. */
  over?: boolean;
  best?: { name?: Message; share: number };
};
type Segments = About & { amount: string; segments: { name: Bilingual; customers: number; share: number }[] };

const them = (noun = "customer"): Bilingual => thingsOf({ noun });
const many = (number: number, noun = "customer"): Bilingual => countOfThings(number, { noun });
const periods = (grain = "month"): string => (grain === "month" || grain === "quarter" ? "个" : "") + UNIT_WORDS[grain];

function claimOf({ show, noun, from, to, since = from, dated, unfinished, figures, amount }: Said): Bilingual {
  const when = during(from, to);
  if (show === "new") {
    const [fresh, others, share] = [
      many(figures.new ?? 0, noun),
      figures.returning ?? 0,
      percent(figures.newShare ?? 0),
    ];
    if (amount)
      return pair(
        `${both(amount.value).en} of ${amount.of} ${when.en} (${share}) came from ${fresh.en.replace(" ", " new ")}`,
        `${when.zh}的${amount.of}中，有${both(amount.value).zh}（${share}）来自${fresh.zh.replace(them(noun).zh, "新$&")}`,
      );
    return pair(
      `${fresh.en.replace(" ", " new ")} ${when.en}, and ${count(others)} returning from before`,
      `${when.zh}新增${fresh.zh}，另有${many(others, noun).zh.replace(them(noun).zh, "老$&")}`,
    );
  }
  const { before = 0, lost = 0, churn = 0, repeat = 0, matching = 0, total = 0 } = figures;
  if (show === "repeat")
    return pair(
      `the repeat rate${dated ? ` ${when.en} was` : " is"} ${percent(repeat)}: ${count(matching)} of ${many(total, noun).en} ordered more than once`,
      `${dated ? when.zh : ""}复购率为${percent(repeat)}：${many(total, noun).zh}中有${count(matching)}位下单两次及以上`,
    );
  const earlier = during(since, cellOfTime(timeOf(from) - DAY));
  if (before === 0)
    return pair(
      `there were no ${them(noun).en} ${earlier.en} to keep or lose`,
      `${earlier.zh}没有${them(noun).zh}，无法计算留存与流失`,
    );
  if (unfinished) {
    const [all, back] = [many(before, noun), count(before - lost)];
    return show === "kept"
      ? pair(
          `${back} of the ${all.en} ${earlier.en} (${percent(1 - churn)}) have come back so far, up to ${to}`,
          `截至${to}，${earlier.zh}的${all.zh}中已有${back}位（${percent(1 - churn)}）再次出现`,
        )
      : pair(
          `${count(lost)} of the ${all.en} ${earlier.en} (${percent(churn)}) ${lost === 1 ? "has" : "have"} not come back so far, up to ${to}`,
          `截至${to}，${earlier.zh}的${all.zh}中有${count(lost)}位（${percent(churn)}）尚未再次出现`,
        );
  }
  if (show === "kept")
    return pair(
      `retention was ${percent(1 - churn)} ${when.en}: ${count(before - lost)} of the ${many(before, noun).en} ${earlier.en} came back`,
      `${when.zh}留存率为${percent(1 - churn)}：${earlier.zh}的${many(before, noun).zh}中有${count(before - lost)}位再次出现`,
    );
  return pair(
    `${many(lost, noun).en} lost ${when.en}, or ${percent(churn)} of the ${count(before)} ${earlier.en}`,
    `${when.zh}流失${many(lost, noun).zh}，占${earlier.zh}${count(before)}位的${percent(churn)}`,
  );
}

export const customerMessages = {
  "customer-figure": ({
    figure,
    noun,
    grain,
    amount,
  }: {
    figure: Figure;
    noun?: string;
    grain?: string;
    amount?: string;
  }) => {
    const { en, zh } = them(noun);
    return {
      customers: pair(en, `${zh}数`),
      cohort: pair("cohort", "同期群"),
      since: pair(`${grain}s later`, `几${periods(grain)}后`),
      retention: pair("retention", "留存率"),
      new: pair(`new ${en}`, `新${zh}`),
      returning: pair(`returning ${en}`, `老${zh}`),
      newShare: pair(amount ? `share of ${amount} from new` : "share that is new", `新${zh}${amount ?? ""}占比`),
      newAmount: pair(`${amount} from new ${en}`, `新${zh}${amount}`),
      returningAmount: pair(`${amount} from returning ${en}`, `老${zh}${amount}`),
      before: pair(`${en} the period before`, `上期${zh}数`),
      kept: pair("came back", "留存数"),
      lost: pair("lost", "流失数"),
      churn: pair("churn rate", "流失率"),
      repeat: pair("repeat rate", "复购率"),
      repeaters: pair("ordered more than once", `复购${zh}数`),
      firstSeen: pair("first seen", "首次日期"),
      lastSeen: pair("last seen", "最近日期"),
      segment: pair("RFM segment", "RFM 分层"),
      amount: pair(`total ${amount}`, `${amount}合计`),
      recency: pair("average days since the last order", "距最近一单的平均天数"),
      orders: pair("average orders", "平均订单数"),
    }[figure];
  },
  "customers-reading": ({ show, noun }: { show: CustomerShow; noun?: string }) => {
    const { en, zh } = them(noun);
    return {
      cohorts: pair(`retention of ${en} since their first period (cohorts)`, `${zh}首次之后各期的留存率（同期群）`),
      new: pair(`new and returning ${en}`, `新${zh}与老${zh}`),
      kept: pair(`share of ${en} kept from one period to the next`, `${zh}较上期的留存率`),
      lost: pair(`${en} lost since the period before`, `${zh}较上期的流失`),
      repeat: pair(`share of ${en} with more than one order`, "复购率"),
      rfm: pair(`${en} by recency, frequency and value (RFM)`, `${zh}的 RFM 分层`),
    }[show];
  },
  "says-customers": (said: Said) => statement(claimOf(said), said.where),
  "says-cohorts": ({ noun, where, grain, later, back, members, cohort, over, best }: Cohorts) => {
    const after = pair(counted(later, grain), later + periods(grain));
    if (members === 0)
      return statement(pair(`no cohort has reached ${after.en} yet`, `还没有同期群满${after.zh}`), where);
    const [share, all] = [percent(back / members), many(members, noun)];
    const first = cohort
      ? pair(` that began in ${both(cohort).en}`, `${both(cohort).zh}首次出现的`)
      : over
        ? pair(` for whom that ${grain} is over`, "已满期的")
        : pair("", "");
    const leader = best?.name
      ? pair(
          `; ${both(best.name).en} did best (${percent(best.share)})`,
          `，其中${both(best.name).zh}最高（${percent(best.share)}）`,
        )
      : pair("", "");
    return statement(
      pair(
        `${share} came back ${after.en} later: ${count(back)} of the ${all.en}${first.en}${leader.en}`,
        `${after.zh}后的留存率为${share}：${first.zh}${all.zh}中有${count(back)}位回来${leader.zh}`,
      ),
      where,
    );
  },
  "says-rfm": ({ noun, where, amount, segments: [top, , , risk] }: Segments) => {
    const [first, second] = [top, risk].map((one) => ({
      ...many(one?.customers ?? 0, noun),
      share: percent(one?.share ?? 0),
      name: one?.name,
    }));
    return statement(
      pair(
        `${first?.en} in "${first?.name?.en}" bring ${first?.share} of ${amount}, and ${second?.en} in "${second?.name?.en}" another ${second?.share}`,
        `“${first?.name?.zh}”有${count(top?.customers ?? 0)}位，贡献${amount}的${first?.share}；“${second?.name?.zh}”有${count(risk?.customers ?? 0)}位，占${second?.share}`,
      ),
      where,
    );
  },
  "customers-definition": ({
    show,
    customer,
    date,
    order,
  }: {
    show: CustomerShow;
    customer: string;
    date: string;
    order?: string;
  }) => {
    const orders = order
      ? pair(`An order is one ${order}.`, `订单按${order}去重。`)
      : pair("An order is a day with a row.", "同一天的记录算作一单。");
    return {
      cohorts: pair(
        `A cohort is the period of a ${customer}'s first ${date} in the data. Retention is its share with a row in the later period itself.`,
        `同期群按${customer}在数据中最早的${date}划分；留存率是其中在之后那一期有记录的比例。`,
      ),
      new: pair(
        `A ${customer} is new in the period of its first ${date} in all the data, whatever the filters. In the data's first periods, older ones look new too.`,
        `${customer}在全部数据中最早的${date}落在当期即为新，不受筛选影响。数据最初几期里，老客户也会显得是新的。`,
      ),
      lost: pair(
        `A ${customer} is lost if it has a row in the period before and none in this one.`,
        `上一期有记录、本期没有记录的${customer}算作流失。`,
      ),
      repeat: pair(
        `Only orders within the same period and group count. ${orders.en}`,
        `只统计同一期间、同一分组内的订单。${orders.zh}`,
      ),
      rfm: pair(
        `Recency (R), frequency (F) and value (M) score 1 to 5, by fifths. Champions have R ≥ 4 and F + M ≥ 8. Of the rest, those with F + M ≥ 6 are loyal if R ≥ 3 and else at risk, and the others promising if R ≥ 3 and else dormant. ${orders.en}`,
        `最近消费（R）、频次（F）和金额（M）按五等分各记1至5分。R ≥ 4 且 F + M ≥ 8 为核心客户；其余 F + M ≥ 6 者，R ≥ 3 为忠诚，否则为待挽留；剩下的 R ≥ 3 为潜力，否则为沉睡。${orders.zh}`,
      ),
    }[show === "kept" ? "lost" : show];
  },
  "customers-starter": ({ noun }: { noun?: string }) =>
    pair(`Retention of ${them(noun).en} by quarterly cohort`, `按季度看${them(noun).zh}的同期群留存率`),
} satisfies MessageCatalogue;
