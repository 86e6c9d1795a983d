import { appError } from "@/lib/base/errors";
import { best, unique } from "@/lib/base/lists";
import { type Column, type StoredDataset, schemaOf, type Table } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import { periodBefore } from "@/lib/language/periods";
import { describeMeasure } from "@/lib/plan/describe";
import {
  addPeriods,
  DAY,
  dateOfTime,
  type Period,
  parsePeriod,
  parseSymbolicPeriod,
  periodAround,
  timeOf,
} from "@/lib/plan/periods";
import type { Filter, Measure } from "@/lib/plan/plan";
import { addsUp, isTemporal, namesIdentifier, namesSumOfMoney, spacedName } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { periodWording } from "@/lib/present/result-roles";
import { isNamed, nounIn } from "@/lib/present/things";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { fieldOf } from "@/lib/query/bind/scope";
import { thingsIn } from "@/lib/query/bind/things";
import { amountsOf, isRowKey, namesCalendar } from "@/lib/tools/business/columns";
import { namesGoal } from "@/lib/tools/business/targets/sides";
import { rolesIn } from "@/lib/tools/employee-roles";
import type { Named, ReviewGrain, Subject, When } from "@/lib/tools/review";
import type { SideQuery } from "../side-query";
import { checkReview, type ReviewRequest } from "./request";

// What a review is about, where its request doesn't say.

const MOST_CATEGORY_VALUES = 15;
const MOST_FIGURES = 4;
/** A trend takes in the same period a year before. */
const PERIODS_BACK: Record<ReviewGrain, number> = { month: 12, quarter: 7, year: 4 };
const TELLING = [
  /\b(department|dept|region|division|branch|store|team|cost center)\b|部门|地区|区域|门店|大区|分公司/,
  /\b(category|account|segment|channel|level|stage)\b|科目|类别|品类|渠道|职级/,
];
const MAIN_DATE = /\b(order|transaction|invoice|bill|posting|sales?|created)\b|^date$|记账|交易|订单|下单|^日期$/;

/** The longest table of dated facts. Targets and saved results only bear on one. */
function chiefTable({ tables }: StoredDataset): Table | undefined {
  const merit = ({ name, columns, rowCount, saved }: Table): number =>
    Number(!saved) * 4 + Number(!namesGoal(name)) * 2 + Number(columns.some(isTemporal)) + rowCount / (rowCount + 1e3);
  return best(tables, merit);
}

function categoriesOf(
  table: Table,
  dataset: StoredDataset,
  filters: Filter[],
): Pick<Subject, "categories" | "members"> {
  const { lists, scenarios } = rowFacts(dataset, table.name);
  const fixed = filters.flatMap(({ column, op }) => (op === "eq" ? column : []));
  const labels = table.columns.filter(
    ({ name, type, profile }) =>
      type === "text" &&
      profile.distinct > 1 &&
      profile.distinct < table.rowCount * 0.6 &&
      profile.blanks < table.rowCount * 0.2 &&
      !namesIdentifier(name) &&
      !namesCalendar(name) &&
      ![...fixed, ...[...lists, ...scenarios].map(({ column }) => column)].includes(name),
  );
  const place = ({ name }: Column): number => [...TELLING, /^/].findIndex((words) => words.test(spacedName(name)));
  const few = labels.filter(({ profile }) => profile.distinct <= MOST_CATEGORY_VALUES);
  const many = labels.filter((column) => !few.includes(column) && nounIn(column.name));
  const isTraded = ({ name }: Column): number =>
    Number(/^(product|customer|vendor|account)$/.test(String(nounIn(name))));
  return {
    categories: few.toSorted((a, b) => place(a) - place(b)).map(({ name }) => name),
    members: many.toSorted((a, b) => isTraded(b) - isTraded(a)).map(({ name }) => name),
  };
}

/** Totals of money, a margin, and how many orders or rows there are. Other numbers are averaged, and only if need be. */
function figuresOf(table: Table, dataset: StoredDataset, asked?: string): Subject["figures"] {
  const { salary } = rolesIn(schemaOf(dataset), table);
  const amounts = amountsOf(table).filter(
    ({ name }) => !namesGoal(name) && !/forecast|预测/i.test(name) && !isRowKey(schemaOf(dataset), table.name, name),
  );
  const money = amounts.filter(({ name, format }) => namesSumOfMoney(name) || format?.style === "currency");
  const [chief, second] = unique(
    [asked ?? [], (money[0] ? money : amounts.slice(0, 1)).map(({ name }) => name)].flat(),
  );
  const ofColumn = (column: string): Subject["figures"][number] => {
    const isTotal =
      addsUp({ name: column }) && (namesSumOfMoney(column) || /qty|quantity|units|count|量|数/i.test(column));
    const measure: Measure = { fn: isTotal && column !== salary ? "sum" : "avg", column };
    return { measure, name: measure.fn === "sum" ? msg("figure-name", { name: column }) : describeMeasure(measure) };
  };
  const things = { noun: thingsIn(bindScope(schemaOf(dataset), { table: table.name })).noun };
  const document = table.columns.find(
    ({ name }) => namesIdentifier(name) && /^(order|invoice)$/.test(String(nounIn(name))),
  );
  const distinct: Measure | undefined =
    document && !isNamed(things) ? { fn: "count_distinct", column: document.name } : undefined;
  const counted = distinct
    ? { measure: distinct, name: describeMeasure(distinct) }
    : { measure: { fn: "count" as const }, name: msg("measure-label", { fn: "count", things }) };
  const margin: Measure = { fn: "sum", column: second, per: chief };
  const figures = [chief, second].flatMap((column) => (column ? ofColumn(column) : []));
  if (/profit|利润|毛利/i.test(second ?? "") && figures[0]?.measure.fn === "sum")
    figures.push({ measure: margin, name: describeMeasure(margin) });
  const leads = asked || figures[0]?.measure.fn === "sum";
  return (leads ? [...figures, counted] : [counted, ...figures]).slice(0, MOST_FIGURES);
}

function named({ start, step }: Period): Named {
  const period = periodBefore(new Date(start), step.grain as ReviewGrain, 0);
  return { period, name: periodWording(period) };
}

/** Unless one is named, the last period that the data has finished. */
async function whenOf(
  table: Table,
  column: string,
  { typed, lasting }: { typed: string; lasting: boolean },
  dataset: StoredDataset,
  query: SideQuery,
): Promise<When | undefined> {
  const past: Filter = { column, op: "lte", value: dateOfTime(Date.now()) };
  const [[last] = []] = (await query({ table: table.name, filters: [past], measures: [{ fn: "max", column }] })).rows;
  if (typeof last !== "string") return undefined;
  const fixed = parsePeriod(typed);
  let period = fixed ?? parseSymbolicPeriod(typed)?.(timeOf(last));
  if (!period) throw appError(400, msg("review-period", { period: typed }));
  const grain = period.step.grain as ReviewGrain;
  const before = ({ start }: Period): Period => periodAround(start - DAY, grain);
  const counted = (of: Period): ReturnType<SideQuery> =>
    query({
      table: table.name,
      filters: [{ column, op: "period", value: named(of).period }],
      groupBy: [{ column, grain }],
      measures: [{ fn: "count" }],
    });
  const { rowCount, notes } = await counted(period);
  // People may be employed in a month in which nobody was hired.
  if (rowCount === 0 && !(lasting && period.start < Date.now()))
    throw appError(422, msg("review-empty", { period: named(period).name, covered: notes }));
  const isRunning = lasting ? period.end > Date.now() : notes.some(({ code }) => code === "last-period-unfinished");
  const stepsBack = typed.startsWith("latest") && isRunning && (await counted(before(period))).rowCount > 0;
  if (stepsBack) period = before(period);
  const lastDay = dateOfTime(period.end - DAY);
  return {
    ...named(period),
    ...{ column, grain, previous: named(before(period)) },
    yearToDate: [dateOfTime(periodAround(period.end - DAY, "year", dataset.meanings.fiscalYearStart).start), lastDay],
    recent: [dateOfTime(addPeriods(period.start, grain, -PERIODS_BACK[grain])), lastDay],
    isLatest: stepsBack || timeOf(last) < period.end,
  };
}

export async function subjectOf(request: ReviewRequest, dataset: StoredDataset, query: SideQuery): Promise<Subject> {
  const schema = schemaOf(dataset);
  const pointedAt = checkReview(request, schema);
  const table = dataset.tables.find(({ name }) => name === pointedAt) ?? chiefTable(dataset);
  if (!table) throw appError(422, msg("planner-vague"));
  const { period = "latest_month", amount, by = [], filters = [] } = request;
  const spelled = (name: string): string => fieldOf(bindScope(schema, { table: table.name }), name).name;
  const [span] = rowFacts(dataset, table.name).spans;
  const dates = table.columns.filter(isTemporal).map(({ name }) => name);
  const ofPeople = rolesIn(schema, table).salary !== undefined;
  // A list of staff with no leavers has dates of birth or of hiring, but no history.
  const isRoster = ofPeople && !span && rowFacts(dataset, table.name).key?.length === 1;
  const column = span?.start ?? dates.find((name) => MAIN_DATE.test(spacedName(name))) ?? dates[0];
  const figures = figuresOf(table, dataset, amount && spelled(amount));
  const lasting = span !== undefined && figures[0]?.measure.fn !== "sum";
  const { categories, members } = categoriesOf(table, dataset, filters);
  return {
    table: table.name,
    filters,
    when: column && !isRoster ? await whenOf(table, column, { typed: period, lasting }, dataset, query) : undefined,
    figures,
    categories: unique([...by.map(spelled), ...categories]),
    members,
    lasting,
  };
}
