import { uniqueByContent } from "@/lib/base/lists";
import { namesYardstick } from "@/lib/datasets/scenarios";
import { describeFilters, describeGroup } from "@/lib/plan/describe";
import { mergeFilters } from "@/lib/plan/merge-filters";
import type { Group } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { findTable } from "@/lib/query/bind/names";
import type { Asking, Heard, Phrase, Proposal } from "../../asking/asking";
import { cuesOf, earlierCall, filtersOf, isAmount, type Made, valuesOf, wordsOf } from "../../asking/heard";
import { dateOf, namesCalendar } from "../columns";
import { yardstickOf } from "./scenarios";
import {
  isBudget,
  isCeiling,
  isWide,
  namesActual,
  type Sides,
  sharedOf,
  sidesIn,
  type TargetArgs,
  TOOL,
  unpivoting,
  unsureSidesIn,
} from "./sides";

type Standard = NonNullable<TargetArgs["only"]>;
const OPPOSITE: Record<Standard, Standard> = { over: "within", within: "over", under: "met", met: "under" };

const has = (heard: Heard, ...cues: string[]): boolean => cues.some((cue) => cuesOf(heard, cue)[0]);
const says = (heard: Heard, kinds: string): boolean => wordsOf(heard, kinds).length > 0;

/** Which side of the target a question is about. To miss a budget for spending is to go over it. */
function standardOf(heard: Heard, sides: Sides): Standard | undefined {
  const ceiling = isCeiling(sides);
  const readings: [boolean, Standard][] = [
    [has(heard, "missed"), ceiling ? "over" : "under"],
    [has(heard, "beat"), ceiling ? "under" : "over"],
    [has(heard, "overspent") || says(heard, "cmp:gt|more:gt"), "over"],
    [has(heard, "short") || says(heard, "cmp:lt|more:lt"), "under"],
    [has(heard, "kept"), "within"],
    [has(heard, "met"), ceiling ? "within" : "met"],
  ];
  const [, standard] = readings.find(([fits]) => fits) ?? [];
  return standard && says(heard, "not") ? OPPOSITE[standard] : standard;
}

function rankingOf(heard: Heard, standard?: Standard): Pick<TargetArgs, "order" | "limit"> {
  const rankings = [...heard.rankings, ...cuesOf(heard, "furthest").map(() => ({ desc: true, limit: undefined }))];
  if (!rankings[0]) return {};
  const desc = rankings.every((one) => one.desc);
  const limit = rankings.find((one) => one.limit)?.limit ?? (says(heard, "sort") ? undefined : 1);
  const under = standard === "under" || has(heard, "left");
  const byAmount = (standard || has(heard, "left", "variance")) && !has(heard, "attainment") && !says(heard, "share");
  if (byAmount) return { order: desc !== under ? "most_over" : "most_under", limit };
  return { order: desc !== under ? "highest_pct" : "lowest_pct", limit };
}

/** The groups that a question names, as the actuals' table spells them. */
function groupsOf(heard: Heard, sides: Sides): { groups: Group[]; used: Phrase[] } {
  const { schema, table, time, grains } = heard;
  const shared = [...sharedOf(schema, sides)];
  const labels = heard.columns.filter((one) => !isAmount(one) && [table, sides.targetTable].includes(one.table));
  const named = labels.flatMap(({ column, role, grouped }): Group[] => {
    if (role === "date") return grouped && time && !grains[0] ? [{ column: time.column }] : [];
    return [{ column: shared.find(([, theirs]) => theirs === column)?.[0] ?? column }];
  });
  // In 各门店销售…, the name of a table has taken in that of a column.
  const opens = (name: string): boolean =>
    ["各", "各个", "每个", "哪个", "哪些"].some((each) => heard.question.includes(each + name));
  const hidden = shared.flatMap(([column]) => (opens(column) ? { column } : []));
  const listed = heard.filters.flatMap(({ form, filters }) => (form === "list" ? filters : []));
  named.push(...[...hidden, ...listed].flatMap(({ column }) => (column === sides.scenario ? [] : { column })));
  const [unit] = time ? grains : [];
  const trend = time && !unit ? wordsOf(heard, "trend") : [];
  const periods =
    time && (unit || trend[0]) ? [{ column: time.column, grain: time.yearly ? undefined : unit?.grain }] : [];
  return {
    groups: uniqueByContent([...named, ...periods]),
    used: [...labels, ...(hidden[0] ? wordsOf(heard, "by:each") : []), ...trend, ...(unit ? [unit] : [])],
  };
}

/** "Against target" and "% of target" leave the actual unsaid, but "compare the targets" is about them alone. */
function setsAgainst(heard: Heard): boolean {
  const [goal] = cuesOf(heard, "goal");
  return wordsOf(heard, "vs|share:part").some(
    ({ text, start }) => start < Number(goal?.start) && !/^(compare|share|比较|对比)$/i.test(text),
  );
}

/** What "who" or a bare "which" asks about: all that the targets are set by. */
function subjectsOf({ schema }: Heard, sides: Sides): Group[] {
  const labels = findTable(schema, sides.table)
    .columns.filter(({ type }) => type === "text")
    .map(({ name }) => name);
  const names = sides.table === sides.targetTable ? labels : [...sharedOf(schema, sides).keys()];
  return names
    .filter((name) => !namesCalendar(name) && name !== sides.scenario)
    .slice(0, 2)
    .map((column) => ({ column }));
}

/** In a long table, "Actual" and "Budget" are values, which name the two sides and narrow nothing. */
function scenariosOf(heard: Heard, { scenario }: Sides): Made<Pick<TargetArgs, "actualIs" | "targetIs">> {
  const named = valuesOf(heard).filter(({ column }) => column === scenario);
  const values = named.map(({ value }) => String(value));
  const [targetIs, another] = values.filter((value) => !namesActual(value));
  const value = another ? { actualIs: targetIs, targetIs: another } : { actualIs: values.find(namesActual), targetIs };
  return { value, used: named.map(({ phrase }) => phrase) };
}

function proposeFor(heard: Heard, usual: Sides, earlier?: TargetArgs): Proposal[] {
  const { schema, table, time } = heard;
  const figures = [
    ...heard.columns.filter(isAmount),
    ...heard.measures.flatMap((one) =>
      one.measure.fn === "sum" && !one.measure.per
        ? { ...one, phrase: one, table, column: one.measure.column ?? "" }
        : [],
    ),
  ];
  const isGoal = (one: (typeof figures)[number]): boolean =>
    one.table === usual.targetTable && (one.table !== table || one.column === usual.target);
  const actual = figures.find((one) => one.table === table && !isGoal(one))?.column ?? earlier?.actual ?? usual.actual;
  const scenarios = scenariosOf(heard, usual);
  const { actualIs = earlier?.actualIs, targetIs = earlier?.targetIs } = scenarios.value;
  const sides = { ...usual, actual, ...(usual.scenario && { target: actual, actualIs, targetIs }) };
  const standard = standardOf(heard, sides);
  const compares =
    has(heard, "attainment", "variance", "left", "actual", "used") ||
    setsAgainst(heard) ||
    figures.some((one) => !isGoal(one));
  if (!earlier && !compares && !standard) return [];

  const [where, { groups, used }] = [filtersOf(heard, scenarios.used), groupsOf(heard, sides)];
  const howMany = [...heard.measures.filter(({ measure }) => measure.fn.startsWith("count"))];
  const isPeriod = ({ column }: Group): boolean => column === time?.column || namesCalendar(column);
  const tallies =
    standard &&
    howMany[0] &&
    (groups.some(isPeriod) ||
      has(heard, "often") ||
      howMany.some(({ measure }) => namesCalendar(measure.column ?? "")));
  const counted = tallies ? [] : howMany.flatMap(({ measure: { column } }) => (column && standard ? { column } : []));
  const asked = [...groups, ...counted];
  const kept = !asked[0] || says(heard, "follow:add") ? (earlier?.groupBy ?? []) : [];
  const groupBy =
    kept[0] || asked[0] || !says(heard, "which") ? uniqueByContent([...kept, ...asked]) : subjectsOf(heard, sides);
  const runs =
    says(heard, "show:running_total") && (groupBy.some(isPeriod) || (!groupBy[0] && !heard.periods[0] && !standard));
  const view = tallies
    ? "periods_met"
    : has(heard, "left") || (has(heard, "year") && !standard && !groupBy.some(isPeriod))
      ? "left"
      : runs
        ? "cumulative"
        : earlier?.view;
  const picks =
    standard &&
    (tallies || groupBy[0]
      ? says(heard, "which|follow|only") || howMany[0] || tallies || !groupsAreListed(heard)
      : true);
  const only = picks ? standard : standard || asked[0] ? undefined : earlier?.only;
  const filters = mergeFilters(earlier?.filters, where.value);
  const dated = time && !time.yearly && time.column !== dateOf(findTable(schema, table));
  const args = {
    ...sides,
    time: dated ? time.column : undefined,
    filters,
    groupBy,
    view,
    only,
    ...(groupBy[0] && rankingOf(heard, standard)),
  };

  const spoken = [
    ...heard.cues,
    ...heard.tables.filter((one) => one.table === sides.targetTable),
    ...figures.flatMap((one) => (isGoal(one) || one.column === actual ? ("phrase" in one ? one.phrase : one) : [])),
    ...(standard ? wordsOf(heard, "cmp:gt|cmp:lt|more|than|not|whether") : []),
    ...(groupBy[0] ? heard.rankings : []),
    ...howMany.filter(({ measure }) => tallies || counted[0] || !measure.column),
    ...wordsOf(heard, "show:running_total"),
    ...used,
    ...scenarios.used,
    ...where.used,
  ];
  if (table !== sides.targetTable && isWide(findTable(schema, sides.targetTable)))
    return [{ args, used: spoken, ...unpivoting(sides.targetTable, time?.lastDay.getUTCFullYear()) }];
  const label = msg("target-reading", {
    actual,
    budget: yardstickOf(sides),
    view: view ?? "",
    by: groupBy.map(describeGroup),
    where: describeFilters(filters),
    only,
    limit: args.limit,
    time: args.time,
  });
  // A target that does not say what it is for may not be for this figure.
  return [{ args, label, used: spoken, guessed: actual !== usual.actual && actual !== earlier?.actual }];
}

/** "How much did each department overspend?" is about all of them. */
function groupsAreListed({ columns, grains }: Heard): boolean {
  return columns.some(({ grouped }) => grouped) || grains.some(({ grouped }) => grouped);
}

export const targetAsking: Omit<Asking, "tool"> = {
  triggers: {
    goal: "target goal quota budget budgeted plan planned 目标 预算 指标 计划 配额 任务",
    attainment:
      "attainment achievement utilisation utilization 完成率 达成率 执行率 达标率 使用率 完成度 完成情况 达成情况 执行情况 完成进度 执行进度",
    actual: "actual 实际 实绩",
    overspent: "overspend overspent overrun blew 超支 超标",
    missed: "miss missed 未达标 没达标 不达标",
    short: "short fell_short fall_short shortfall behind underspend underspent 缺口 落后 节约 结余",
    beat: "beat beaten outperform ahead_of 超额 超额完成",
    met: "hit meet met reach reached achieve achieved on_track 完成 达成 达到 达标",
    left: "left remain remaining unspent 剩 还剩 还剩下 还差 剩余 剩下 余额",
  },
  cues: {
    variance:
      "variance gap far doing tracking progress performance perform 进度 deviation minus 差异 差额 偏差 差距 减 减去",
    used: "spend spent spending use used consumed 支出 花 花费 花了 用了 用掉 执行",
    kept: "within stay_within stayed_within 控制在",
    year: "full_year full-year whole_year 全年",
    furthest: "furthest farthest",
    often: "often times 次",
    filler: "ones much by_how_much to_date 同期 单位 业绩",
  },
  implies:
    "vs|share|change|fn:sum|unit|much|between|whether|by:by|setting|sort|spend|chart:bar|chart:line|generic|respectively|than",
  precedes: true,
  propose(heard) {
    const earlier = earlierCall<TargetArgs>(heard, TOOL);
    // Other groups and conditions are a follow-up to any analysis. Only a running total or a ranking is for this one to read.
    const refines = (says(heard, "show:running_total") || heard.rankings[0]) && !heard.columns[0] && !heard.measures[0];
    if (!heard.cues[0] && !refines) return [];
    const anew = has(heard, "goal") && !says(heard, "follow|they");
    const isBorneOut = (sides: Sides): boolean =>
      sides.scenario === earlier?.scenario || namesYardstick(scenariosOf(heard, sides).value.targetIs ?? "");
    const possible = [...sidesIn(heard.schema), ...unsureSidesIn(heard.schema).filter(isBorneOut)];
    const isNamed = ({ targetTable, target }: Sides): boolean =>
      heard.columns.some((one) => one.table === targetTable && one.column === target);
    const ofFigure = ({ table, actual }: Sides): boolean =>
      heard.columns.some((one) => one.table === table && one.column === actual);
    const isAsked = (sides: Sides): boolean =>
      cuesOf(heard, "goal").some(({ text }) => /budget|预算/i.test(text) === isBudget(sides));
    const isEarlier = (sides: Sides): boolean =>
      !anew && sides.target === earlier?.target && sides.table === earlier.table;
    const merit = (sides: Sides): number =>
      8 * +isEarlier(sides) + 4 * +ofFigure(sides) + 2 * +isNamed(sides) + +isAsked(sides);
    const [sides] = possible.toSorted((a, b) => merit(b) - merit(a));
    if (
      sides?.table !== heard.table ||
      !(
        earlier ||
        scenariosOf(heard, sides).value.targetIs ||
        has(heard, "goal", "attainment", "overspent") ||
        heard.cues.some(({ text }) => /达标/.test(text))
      )
    )
      return [];
    return proposeFor(heard, sides, anew ? undefined : earlier);
  },
  starter(schema) {
    const [sides] = sidesIn(schema);
    if (!sides) return undefined;
    const [by] = [...sharedOf(schema, sides).keys()].filter((name) => !namesCalendar(name) && name !== sides.scenario);
    return msg("target-starter", { actual: sides.scenario ? "Actual" : sides.actual, budget: isBudget(sides), by });
  },
};
