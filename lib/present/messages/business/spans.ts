import { count } from "../../counts";
import { formatCell } from "../../format";
import type { Bilingual } from "../../locale";
import { countOfThings } from "../../things";
import type { Message, MessageCatalogue } from "../catalogue";
import { both, listOf } from "../query/words";
import { percent } from "../results/claim";
import { during, pair, statement, UNIT_WORDS } from "./breakdown";

/** Staff join and leave, cases are opened and closed, and anything else starts and ends. */
export type SpanKind = "staff" | "cases" | "other";
export type SpanShow =
  "active" | "joiners" | "leavers" | "flow" | "attrition" | "tenure" | "leaver_tenure" | "early_exit";
export const SPAN_FIGURES = [
  "active",
  "opening",
  "closing",
  "joiners",
  "leavers",
  "net",
  "attrition",
  "tenure",
  "early",
] as const;

type Figure = (typeof SPAN_FIGURES)[number];
type Terms = { kind: SpanKind; unit?: "year" | "month" | "day"; median?: boolean; months?: number };
type Said = Terms & {
  show: SpanShow;
  noun?: string;
  from: string;
  to: string;
  current: boolean;
  where?: Message;
  figures: Partial<Record<Figure | "matching" | "total", number>>;
  measure?: { of: Message; value: Message };
};

const WORDS = {
  staff: {
    active: pair("headcount", "在职人数"),
    joiners: pair("joiners", "入职人数"),
    leavers: pair("leavers", "离职人数"),
    attrition: pair("attrition", "离职率"),
    tenure: pair("tenure", "司龄"),
    is: pair("employed", "在职"),
    began: pair("joined", "入职"),
    ended: pair("left", "离职"),
  },
  cases: {
    active: pair("open", "未关闭数"),
    joiners: pair("opened", "新建数"),
    leavers: pair("closed", "关闭数"),
    attrition: pair("closing rate", "关闭率"),
    tenure: pair("time open", "持续时长"),
    is: pair("open", "未关闭"),
    began: pair("opened", "新建"),
    ended: pair("closed", "关闭"),
  },
  other: {
    active: pair("active", "有效数"),
    joiners: pair("started", "新增数"),
    leavers: pair("ended", "终止数"),
    attrition: pair("churn rate", "流失率"),
    tenure: pair("duration", "持续时长"),
    is: pair("active", "有效"),
    began: pair("started", "新增"),
    ended: pair("ended", "终止"),
  },
};

const signed = (value: number): string => (value > 0 ? "+" : "") + count(value);

function lengthOf({ kind, median }: Terms): Bilingual {
  const { en, zh } = WORDS[kind].tenure;
  return median ? pair(`median ${en}`, `${zh}中位数`) : pair(`average ${en}`, `平均${zh}`);
}

function withUnit({ en, zh }: Bilingual, unit: Terms["unit"] = "year"): Bilingual {
  return pair(`${en} (${unit}s)`, `${zh}（${UNIT_WORDS[unit]}）`);
}

function figureText(terms: Terms & { figure: Figure }): Bilingual {
  const { figure, kind, months, unit } = terms;
  const words = WORDS[kind];
  if (figure === "opening") return pair("at the start", "期初");
  if (figure === "closing") return pair("at the end", "期末");
  if (figure === "net") return pair("net change", "净增");
  if (figure === "early")
    return pair(`${words.ended.en} within ${months} months`, `${months}个月内${words.ended.zh}比例`);
  return figure === "tenure" ? withUnit(lengthOf(terms), unit) : words[figure];
}

function claimOf(said: Said): Bilingual {
  const { show, kind, noun, from, to, current, figures, measure, unit = "year", months } = said;
  const { is, began, ended, attrition } = WORDS[kind];
  const things = (number = 0): Bilingual => countOfThings(number, { noun: kind === "staff" ? "employee" : noun });
  const when = during(from, to);
  const stock = show === "active" || show === "tenure";
  const verb = show === "joiners" ? began : ended;
  const these = (some: Bilingual): Bilingual =>
    stock
      ? pair(`${some.en}${kind === "staff" ? "" : ` ${is.en}`} on ${to}`, `${to}${is.zh}的${some.zh}`)
      : pair(
          `${some.en} ${kind === "staff" ? "who" : "that"} ${verb.en} ${when.en}`,
          `${when.zh}${verb.zh}的${some.zh}`,
        );
  if (measure) {
    const [of, value, whom] = [
      both(measure.of),
      both(measure.value),
      these(kind === "staff" ? pair("employees", "员工") : pair("those", "记录")),
    ];
    return pair(`${of.en} was ${value.en} for ${whom.en}`, `${whom.zh}中，${of.zh}为${value.zh}`);
  }
  const { joiners = 0, leavers = 0, opening = 0, closing = 0, net } = figures;
  if (show === "active") {
    const all = things(figures.active);
    const were = figures.active === 1 ? "was" : "were";
    const stood = kind === "staff" ? `headcount was ${count(figures.active ?? 0)}` : `${all.en} ${were} ${is.en}`;
    if (!current) return pair(`${stood} on ${to}`, `${to}有${all.zh}${is.zh}`);
    return pair(all.en.replace(" ", ` ${kind === "staff" ? "current" : is.en} `), `目前有${all.zh}${is.zh}`);
  }
  if (show === "joiners" || show === "leavers") {
    const some = things(figures[show]);
    return pair(`${some.en} ${verb.en} ${when.en}`, `${when.zh}有${some.zh}${verb.zh}`);
  }
  if (show === "flow") {
    const change =
      net === undefined
        ? pair("", "")
        : pair(
            `, a net change of ${signed(net)} to ${count(closing)}`,
            `，净${net < 0 ? "减" : "增"}${count(Math.abs(net))}，期末为${count(closing)}`,
          );
    return pair(
      `${things(joiners).en} ${began.en} and ${count(leavers)} ${ended.en} ${when.en}${change.en}`,
      `${when.zh}有${things(joiners).zh}${began.zh}、${things(leavers).zh}${ended.zh}${change.zh}`,
    );
  }
  const rate = show === "attrition" ? figures.attrition : figures.early;
  const length = figures.tenure;
  if ((show.endsWith("tenure") ? length : rate) === undefined)
    return pair(`there is nothing to measure ${when.en}`, `${when.zh}没有可供计算的记录`);
  if (show === "attrition") {
    const mean = count((opening + closing) / 2);
    return pair(
      `${attrition.en} was ${percent(Number(rate))} ${when.en}: ${things(leavers).en} ${ended.en}, against an average of ${mean} ${is.en}`,
      `${when.zh}${attrition.zh}为${percent(Number(rate))}：${things(leavers).zh}${ended.zh}，期初与期末的平均${WORDS[kind].active.zh}为${mean}`,
    );
  }
  if (show === "early_exit") {
    const [some, all] = [count(figures.matching ?? 0), things(figures.total)];
    const cohort = current ? pair("", "") : pair(` that ${began.en} ${when.en}`, `${when.zh}${began.zh}的`);
    return pair(
      `${percent(Number(rate))} ${ended.en} within ${months} months: ${some} of the ${all.en}${cohort.en}`,
      `${cohort.zh}${all.zh}中，有${some}${kind === "staff" ? "人" : "个"}（${percent(Number(rate))}）在${months}个月内${ended.zh}`,
    );
  }
  const [of, whom] = [lengthOf(said), these(things(stock ? figures.active : leavers))];
  const value = formatCell(Number(Number(length).toFixed(1)), { type: "number" }, "en");
  return pair(
    `${of.en} was ${value} ${unit}s for the ${whom.en}`,
    `${whom.zh}，${of.zh}为${value}${unit === "month" ? "个" : ""}${UNIT_WORDS[unit]}`,
  );
}

const DEFINITIONS: Partial<Record<SpanShow, Bilingual>> = {
  attrition: pair(
    " The rate is those that ended over the mean of the active at the start and at the end, and is not annualised.",
    "比率＝期间离开数÷期初与期末的平均数，未作年化。",
  ),
  tenure: pair(" Time is counted up to that day, and a year is 365.25 days.", "时长计算至该日，一年按365.25天计。"),
  early_exit: pair(" Those that started too recently to tell are left out.", "开始时间太近、尚无法判断的记录不计入。"),
};

export const spanMessages = {
  "span-figure": figureText,
  /** A figure as a sentence calls it. */
  "span-counted": ({ figure, ...terms }: Terms & { figure: Figure }) => {
    if (figure === "tenure")
      return { ...withUnit(lengthOf(terms), terms.unit), en: `${lengthOf(terms).en} in ${terms.unit ?? "year"}s` };
    const { en, zh } = figureText({ ...terms, figure });
    const counts = figure === "joiners" || figure === "leavers" || (figure === "active" && terms.kind !== "staff");
    if (figure === "early") return pair(`share that ${en}`, zh);
    return pair(counts ? `number ${terms.kind === "staff" ? "of " : ""}${en}` : en, zh);
  },
  "says-span-bands": ({
    kind,
    unit = "year",
    counts,
    where,
  }: Terms & { counts: { band: string; rows: number }[]; where?: Message }) => {
    const en = counts.map(
      ({ band, rows }) => `${count(rows)} with ${band.replace("<", "under")} ${unit}${band === "< 1" ? "" : "s"}`,
    );
    const length = (unit === "month" ? "个" : "") + UNIT_WORDS[unit];
    const zh = counts.map(({ band, rows }) => {
      const span = band.endsWith("+") ? `${band.slice(0, -1)}${length}及以上` : band.replace("< ", "不满") + length;
      return `${span}的有${count(rows)}${kind === "staff" ? "人" : "个"}`;
    });
    const { tenure } = WORDS[kind];
    return statement(
      pair(`by ${tenure.en}, there were ${listOf(en, "en")}`, `按${tenure.zh}分，${zh.join("，")}`),
      where,
    );
  },
  "span-band": ({ kind, unit }: Terms) => withUnit(WORDS[kind].tenure, unit),
  "span-reading": ({
    show,
    kind,
    measure,
    list,
  }: {
    show: SpanShow;
    kind: SpanKind;
    measure?: Message;
    list?: boolean;
  }) => {
    const { joiners, leavers, tenure, ended, ...words } = WORDS[kind];
    const { en, zh } = {
      ...{ ...words, joiners, leavers, tenure },
      flow: pair(`${joiners.en} and ${leavers.en}`, `${joiners.zh}、${leavers.zh}与净增`),
      leaver_tenure: pair(`${tenure.en} of those that ${ended.en}`, `${ended.zh}时的${tenure.zh}`),
      early_exit: pair(`share that ${ended.en} early`, `早期${ended.zh}比例`),
    }[show];
    if (list) return pair(`${en}, listed`, `${zh.replace(/人?数$/, "")}名单`);
    return measure
      ? pair(`${both(measure).en} (${en})`, `${both(measure).zh}（${zh.replace(/人?数$/, "")}）`)
      : pair(en, zh);
  },
  "says-spans": (said: Said) => statement(claimOf(said), said.where),
  "span-definition": ({
    show,
    start,
    end,
    periodic,
  }: {
    show: SpanShow;
    start: string;
    end: string;
    periodic: boolean;
  }) => {
    const more =
      DEFINITIONS[show] ??
      (periodic && show === "active"
        ? pair(" A period's figure is that of its last day.", "每期取该期最后一天的数。")
        : pair("", ""));
    return pair(
      `A row is active on a day if its ${start} is that day or earlier and its ${end} is later or blank.${more.en}`,
      `某日在册，指${start}不晚于该日，且${end}晚于该日或为空。${more.zh}`,
    );
  },
  "span-of-leavers": ({ column }: { column: string }) =>
    pair(
      `${column} says how a row ended, so it only decides which endings count.`,
      `${column}描述的是如何结束，因此只用于区分离开的记录，不影响基数。`,
    ),
  "span-starter": ({ kind }: { kind: SpanKind }) =>
    ({
      staff: pair("Headcount by month", "每月在职人数"),
      cases: pair("Backlog by month", "每月积压数量"),
      other: pair("Churn rate by month", "每月流失率"),
    })[kind],
} satisfies MessageCatalogue;
