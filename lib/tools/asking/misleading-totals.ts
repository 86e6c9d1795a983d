import type { DatasetSchema, Table } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import { DAY, isTimeGrain } from "@/lib/plan/periods";
import type { Measure, Plan } from "@/lib/plan/plan";
import { isTemporal, namesMoney, spacedName } from "@/lib/present/column-kind";

/** A level is stated anew on each date, so its total over several dates counts it many times. */
const LEVEL =
  /\b(active|stock|inventory|on hand|balance|head ?count|employees|staff|fte|mrr|arr|subscribers|followers|capacity|floor area)\b|库存|结存|余额|在职|员工人?数|粉丝数|面积/;
const FLOW = /\b(new|added|lost|churn(ed)?|change|in|out|cost|sold)\b|新增|变动|成本/;
const CURRENCY = /^(currency( code)?|ccy|币种|币别|货币)$/;
const CONVERTED = /\b(usd|eur|gbp|cny|rmb|base|reporting|converted)\b|[$€£]|本位|本币|人民币|折/;
const SHORTEST: Partial<Record<string, number>> = { day: 1, week: 7, month: 28, quarter: 89, year: 365 };

const isLevel = ({ fn, column = "", per }: Measure): boolean =>
  fn === "sum" && !per && LEVEL.test(spacedName(column)) && !FLOW.test(spacedName(column).replace("in stock", ""));

/** What a plan that adds up a level over several dates may have meant instead: the last date's, or that of an average date. */
function ofOneDate(plan: Plan, table: Table, schema: DatasetSchema): Plan[] {
  const { measures = [], filters = [], groupBy = [] } = plan;
  const date = table.columns.find((one) => isTemporal(one) && one.profile.distinct * 2 <= table.rowCount);
  if (!date || !measures.some(isLevel) || rowFacts(schema, table.name).spans[0]) return [];
  const { name: column, profile } = date;
  const apart = (Date.parse(String(profile.max)) - Date.parse(String(profile.min))) / DAY / (profile.distinct - 1);
  const group = groupBy.find((one) => one.column === column && (!one.grain || isTimeGrain(one.grain)));
  const period = filters.find((one) => one.column === column && /^(eq|period)$/.test(one.op));
  const [, month, day] = /^\d{4}(-\d\d)?(-\d\d)?$/.exec(String(period?.value)) ?? [];
  const days = [group && (group.grain ?? "day"), month && (day ? "day" : "month")].map((one) => SHORTEST[one ?? ""]);
  if (profile.distinct < 2 || days.some((one) => one !== undefined && one <= apart)) return [];
  const averaged = measures.map((one): Measure => (isLevel(one) ? { ...one, per: column, perFn: "day" } : one));
  const latest: Plan = { ...plan, filters: [...filters, { column, op: "eq", aggregate: "max" }] };
  return [...(group ? [] : [latest]), ...(measures.some(({ show }) => show) ? [] : [{ ...plan, measures: averaged }])];
}

/** A plan that adds up several currencies, with a figure for each. */
function inEachCurrency(plan: Plan, { columns }: Table): Plan[] {
  const { measures = [], filters = [], groupBy = [] } = plan;
  const currency = columns.find(({ name, profile }) => CURRENCY.test(spacedName(name)) && profile.distinct > 1);
  const mixes = ({ fn, column = "" }: Measure): boolean =>
    /^(sum|avg)$/.test(fn) &&
    (namesMoney(column) || /value|total/i.test(column)) &&
    !CONVERTED.test(spacedName(column));
  const parted = [...filters, ...groupBy].some(({ column }) => column === currency?.name);
  if (!currency || parted || plan.test || !measures.some(mixes)) return [];
  const limitPer = plan.limitPer ?? (plan.limit && groupBy[0] ? currency.name : undefined);
  return [{ ...plan, groupBy: [...groupBy, { column: currency.name }], limitPer }];
}

/** What may have been meant by a plan whose total adds up figures that don't belong together. */
export function soundTotals(plan: Plan, table: Table, schema: DatasetSchema): Plan[] {
  return [...ofOneDate(plan, table, schema), ...inEachCurrency(plan, table)];
}
