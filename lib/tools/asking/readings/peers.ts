import { uniqueByContent } from "@/lib/base/lists";
import { inFormula } from "@/lib/plan/formula";
import type { Measure, Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { filtersOf, isAmount, ownColumns, wordsOf } from "../heard";
import { AGGREGATE_WORDS, aggregatesIn, figureName, named, proposal, type Reading, stepPer } from "./reading";

/** "Who earns more than their department's average", 工资高于本部门平均的有多少人. */
export const abovePeers: Reading = {
  triggers: { avg: AGGREGATE_WORDS.avg, median: AGGREGATE_WORDS.median },
  cues: { filler: "own its 本 所在 自己 所属" },
  implies: "than",
  propose(heard) {
    const amounts = ownColumns(heard).filter(isAmount);
    const categories = ownColumns(heard).filter(({ role }) => role === "category");
    // "Regions with sales above average" compares the regions themselves.
    const [from = 0, to = 0] = [
      wordsOf(heard, "than|cmp|more")[0]?.start,
      heard.cues.find(({ cue }) => cue !== "filler")?.start,
    ];
    const peers = categories.find(({ start }) => start > from && (heard.locale === "en" || start < to));
    const [[amount], [cmp], [fn]] = [amounts, wordsOf(heard, "cmp|more"), aggregatesIn(heard)];
    const op = (["gt", "gte", "lt", "lte"] as const).find((one) => cmp?.kind.endsWith(`:${one}`));
    if (!amount || amount.role === "metric" || !peers || !op || !fn) return [];
    const name = named(
      heard,
      msg("reading-peers", { of: figureName({ fn, column: amount.column }), within: peers.column }),
    );
    const calculated = [
      { name, formula: `${fn}(${inFormula(amount.column)}) over (partition by ${inFormula(peers.column)})` },
    ];
    const test = { column: amount.column, op, otherColumn: name };
    const counts = heard.measures.filter(({ measure }) => measure.fn.startsWith("count"));
    const [where, [share]] = [filtersOf(heard), wordsOf(heard, "share")];
    const groups = categories.filter(({ grouped }) => grouped);
    const measures: Measure[] = share ? [{ fn: "rate", filters: [test] }] : counts.map(({ measure }) => measure);
    const asked = wordsOf(heard, "count");
    if (/how many|多少|几/i.test(heard.question) && !measures[0]) measures.push({ fn: "count" });
    const groupBy = measures[0] ? groups.map(({ column }) => ({ column })) : [];
    const plan: Plan = {
      table: heard.table,
      calculated,
      filters: [...where.value, ...(share ? [] : [test])],
      groupBy,
      measures,
    };
    const same = ownColumns(heard).filter(({ column }) => column === amount.column || column === peers.column);
    return [
      proposal(plan, [
        ...heard.cues,
        cmp,
        ...same,
        ...counts,
        ...asked,
        share,
        ...(measures[0] ? groups : []),
        ...where.used,
      ]),
    ];
  },
};

/** "Rank products by sales within each category", 各部门内的工资排名. */
export const rankAmongPeers: Reading = {
  triggers: { rank: "rank ranking 排名 名次" },
  cues: { filler: "own its 本 所在 内部 组内" },
  implies: "by",
  // A rank within each group is a column of its own, and no mere order.
  precedes: true,
  propose(heard) {
    const [amount] = ownColumns(heard).filter(isAmount);
    const others = ownColumns(heard).filter((one) => !isAmount(one));
    const peers = others.find(({ each }) => each) ?? others.at(-1);
    const subject = others.find((one) => one !== peers);
    if (!amount || !peers || !(subject ?? heard.tables[0]) || (!subject && amount.role === "metric")) return [];
    const where = filtersOf(heard);
    const as = subject ? named(heard, figureName(amount.measure)) : amount.column;
    const name = named(heard, msg("reading-rank", { within: peers.column }));
    const calculated = [
      { name, formula: `rank() over (partition by ${inFormula(peers.column)} order by ${inFormula(as)} desc)` },
    ];
    const groupBy = uniqueByContent(
      [peers.column, subject?.column, subject?.key].flatMap((column) => (column ? { column } : [])),
    );
    const rows = { table: heard.table, filters: where.value };
    const step = { ...stepPer(heard, groupBy, where.value), measures: [{ ...amount.measure, as }] };
    const plan = {
      ...(subject ? { steps: [step] } : rows),
      calculated,
      sort: [{ column: peers.column }, { column: name }],
    };
    const label = msg("reading-ranked", { of: subject?.column, by: as, within: peers.column });
    const guessed = !peers.each && !/within/i.test(heard.question);
    return [proposal(plan, [...heard.cues, amount, peers, subject, ...where.used], { label, guessed })];
  },
};
