import { count, counted } from "../../counts";
import type { Bilingual } from "../../locale";
import type { Message, MessageCatalogue } from "../catalogue";
import { both, listOf } from "../query/words";
import { percent } from "../results/claim";
import { pair, statement } from "./breakdown";

export type SurveyShow = "nps" | "agree" | "disagree" | "options" | "picks";

const FIGURES = {
  nps: pair("NPS", "净推荐值"),
  promoters: pair("promoters", "推荐者"),
  passives: pair("passives", "中立者"),
  detractors: pair("detractors", "贬损者"),
  answers: pair("answers", "作答人数"),
  agree: pair("share that agrees", "认同比例"),
  disagree: pair("share that disagrees", "不认同比例"),
  picks: pair("options per person", "人均选择项数"),
  respondents: pair("respondents", "人数"),
  chose: pair("share of respondents", "选择比例"),
};
type Figure = keyof typeof FIGURES;
export const SURVEY_FIGURES = Object.keys(FIGURES) as Figure[];

type Asked = { show: SurveyShow; question: string };
type Said = Asked & {
  where?: Message;
  figures: Partial<Record<Figure | "matching" | "total", number>>;
  options: { name: Message; share: number }[];
};

function claimOf({ show, question, figures, options }: Said): Bilingual {
  const { promoters = 0, detractors = 0, answers = 0, matching = 0, total = 0, respondents = 0 } = figures;
  const value = show === "options" ? options[0]?.share : figures[show];
  if (value === undefined) return pair(`nobody answered "${question}"`, `没有人回答“${question}”`);
  if (show === "nps") {
    const score = (value > 0 ? "+" : "") + Number(value.toFixed(1));
    return pair(
      `NPS is ${score}: ${percent(promoters)} promoters and ${percent(detractors)} detractors in ${counted(answers, "answer")}`,
      `净推荐值为${score}：${count(answers)}份回答中，推荐者占${percent(promoters)}，贬损者占${percent(detractors)}`,
    );
  }
  if (show === "picks") {
    const mean = Number(value.toFixed(2));
    return pair(
      `${counted(respondents, "respondent")} chose ${mean} options each on average for "${question}"`,
      `${count(respondents)}位受访者在“${question}”中平均每人选择${mean}项`,
    );
  }
  if (show !== "options")
    return pair(
      `${percent(value)} answered "${question}" ${show === "agree" ? "" : "un"}favourably: ${count(matching)} of ${count(total)}`,
      `${percent(value)}的人对“${question}”给出${show === "agree" ? "正面" : "负面"}回答（${count(total)}人中的${count(matching)}人）`,
    );
  const [first, ...others] = options.map(({ name, share }) => ({ ...both(name), share: percent(share) }));
  const next = (locale: "en" | "zh"): string =>
    listOf(
      others.map((one) => (locale === "en" ? `${one.en} (${one.share})` : `${one.zh}（${one.share}）`)),
      locale,
    );
  return pair(
    `${first?.share} of respondents chose ${first?.en}${others[0] ? `, followed by ${next("en")}` : ""}`,
    `${first?.share}的受访者选择了${first?.zh}${others[0] ? `，其次是${next("zh")}` : ""}`,
  );
}

type Ends = { from: number; to: number };

export const scaleWording = ({ from, to }: Ends): Bilingual => pair(`${from} to ${to}`, `${from}至${to}分`);

export const surveyMessages = {
  "survey-figure": ({ figure }: { figure: Figure }) => FIGURES[figure],
  "says-survey": (said: Said) => statement(claimOf(said), said.where),
  "survey-reading": ({ show, question }: Asked) => {
    const { en, zh } = show === "options" ? pair("share choosing each option", "各选项的选择比例") : FIGURES[show];
    return pair(`${en}: "${question}"`, `“${question}”的${zh}`);
  },
  "survey-definition": ({ show, answers = [] }: { show: SurveyShow; answers?: string[] }) => {
    if (show === "nps")
      return pair(
        "NPS is the percentage that answered 9 or 10 less the percentage that answered 0 to 6. Blanks are left out.",
        "净推荐值＝打9至10分的百分比－打0至6分的百分比，未作答的不计入。",
      );
    if (show === "options" || show === "picks")
      return pair(
        "Everyone counts as a respondent, even with no option chosen. One person may choose several.",
        "未选任何一项的人也计入受访者总数；一人可以选择多项。",
      );
    return pair(
      `Of those who answered, this counts ${listOf(answers, "en") || "no answer that was given"}.`,
      `在作答的人中，计入的回答是：${listOf(answers, "zh") || "无"}。`,
    );
  },
  "survey-scale": ({ guessed, ...ends }: Ends & { guessed?: boolean }) => {
    const { en, zh } = scaleWording(ends);
    return guessed
      ? pair(
          `A scale of ${en} is a guess, since the answers do not prove it. Change the scale if the survey used another.`,
          `仅凭回答无法确定量表，暂按${zh}计算；如与问卷不符，请修改量表。`,
        )
      : pair(`The scale is ${en}.`, `量表为${zh}。`);
  },
  "survey-off-scale": ({ question, least, most, ...ends }: Ends & { question: string; least: number; most: number }) =>
    pair(
      `The answers to "${question}" run from ${least} to ${most}, which a scale of ${scaleWording(ends).en} does not hold.`,
      `“${question}”的回答是${least}至${most}，超出了${scaleWording(ends).zh}的量表。`,
    ),
  "nps-scale": ({ question, least, most }: { question: string; least: number; most: number }) =>
    pair(
      `NPS needs answers on a scale from 0 to 10, but those of "${question}" run from ${least} to ${most}.`,
      `净推荐值需要0至10分的量表，而“${question}”的回答是${least}至${most}。`,
    ),
  "survey-no-scale": ({ question }: { question: string }) =>
    pair(
      `The answers to "${question}" are no scale of agreement that I know. Say which of them count.`,
      `无法识别“${question}”的回答属于哪种量表，请指明哪些回答计入。`,
    ),
  "survey-starter": ({ show, question }: Asked) => {
    if (show === "nps") return pair("What is our NPS?", "净推荐值是多少？");
    if (show === "agree") return pair(`What share agree: ${question}?`, `${question}的认同比例是多少？`);
    return pair(`Share of each option of ${question}`, `${question}各选项的占比`);
  },
} satisfies MessageCatalogue;
