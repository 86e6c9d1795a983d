import { inFormula } from "@/lib/plan/formula";
import type { Filter, Measure } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { filtersOf, groupsOf, isAmount, measuresOf, ownColumns, wordsOf } from "../heard";
import { named, proposal, type Reading, stepPer } from "./reading";

type Band = Pick<Filter, "op"> & { value: number; to?: number };

const SIGNS: Record<string, string> = { lt: "< ", lte: "≤ ", gt: "> ", gte: "≥ " };
const isLowest = ({ op }: Band): boolean => op.startsWith("lt");

/** A value on the border of two bands is in the upper one, unless that is of values "over" it. */
function formulaOf(column: string, bands: Band[]): string {
  const x = inFormula(column);
  const [first] = bands;
  const floor =
    first && !isLowest(first) ? `when ${x} ${first.op === "gt" ? "<=" : "<"} ${first.value} then null ` : "";
  const branches = bands.map(({ op, value, to }, at) => {
    const next = bands[at + 1];
    const last = to === undefined ? "is not null" : `<= ${to}`;
    const test = next ? `${next.op === "gt" ? "<=" : "<"} ${next.value}` : last;
    return `when ${x} ${test} then '${to === undefined ? `${SIGNS[op]}${value}` : `${value}–${to}`}'`;
  });
  return `case ${floor}${branches.join(" ")} end`;
}

/** "Attrition rate by age: under 30, 30-39, 40 and over". */
export const bands: Reading = {
  cues: { filler: "band bracket bucket tier range group into 段 区间 档 分档 分段 分成 分为" },
  implies: "distribution|split|by|respectively",
  propose(heard) {
    const bounded = heard.filters.filter(({ filters }) => /^([gl]te?|between)$/.test(filters[0]?.op ?? ""));
    const numbers = heard.numbers.filter(({ op }) => op && op !== "eq" && op !== "ne");
    const amounts = ownColumns(heard).filter(isAmount);
    const cut = amounts.find(({ grouped }) => grouped) ?? amounts.at(-1);
    const column = bounded[0]?.filters[0]?.column ?? cut?.column;
    const own = bounded.filter(({ filters }) => filters[0]?.column === column);
    const listed = [
      ...own
        .flatMap(({ filters }) => filters)
        .map(({ op, value, values }) => ({ op, value: Number(values?.[0] ?? value), to: values && Number(values[1]) })),
      ...numbers.map(({ op = "eq", value, to }) => ({ op, value, to })),
    ].sort((a, b) => Number(isLowest(b)) - Number(isLowest(a)) || a.value - b.value);
    // Bands follow one another with no gap.
    const joined = listed
      .slice(1)
      .every(
        (band, at) => !isLowest(band) && Math.abs(band.value - (listed[at]?.to ?? Number(listed[at]?.value))) <= 1,
      );
    if (!column || !listed[1] || !joined) return [];
    const name = named(heard, msg("reading-band", { column }));
    const same = amounts.filter((one) => one.column === column);
    const figures = measuresOf(heard).filter((one) => !same.includes(one as never));
    const [share] = wordsOf(heard, "share");
    const flag = share && heard.filters.find(({ form }) => form === "flag");
    const plain: Measure[] = figures[0] ? figures.map(({ measure }) => measure) : [{ fn: "count" }];
    const measures: Measure[] = flag
      ? [{ fn: "rate", filters: flag.filters }]
      : plain.map((one) => ({ ...one, show: share && "share" }));
    const [where, by] = [filtersOf(heard, [...own, flag]), groupsOf(heard)];
    const rows = { table: heard.table, filters: where.value };
    // Orders and customers with several rows each are banded by their totals.
    const thing = plain.find(({ fn }) => fn === "count_distinct")?.column;
    const adds = own[0]?.adds ?? cut?.measure.fn === "sum";
    const step = thing &&
      adds && {
        ...stepPer(heard, [...by.value, { column: thing }], where.value),
        measures: [{ fn: "sum" as const, column, as: column }],
      };
    const plan = {
      ...(step ? { steps: [step] } : rows),
      calculated: [{ name, formula: formulaOf(column, listed) }],
      groupBy: [{ column: name }, ...by.value],
      measures,
    };
    const used = [
      ...own,
      ...numbers,
      ...same,
      ...(flag ? [] : figures),
      share,
      flag,
      ...wordsOf(heard, "count"),
      ...where.used,
      ...by.used,
    ];
    return [proposal(plan, used)];
  },
};
