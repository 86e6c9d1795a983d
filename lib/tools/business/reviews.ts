import type { DatasetSchema } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import { periodBefore } from "@/lib/language/periods";
import { msg } from "@/lib/present/messages";
import type { SPAN_FIGURES } from "@/lib/present/messages/business/spans";
import { type Contribution, filtersIn, type Subject } from "../review";
import { customerColumns } from "./customers/settle";
import { spanKind } from "./spans/settle";
import { isBudget, sharedOf, sidesIn } from "./targets/sides";

// What the analyses add to a review.

const TENURE_BANDS = [1, 3, 5, 10];

/** The twelve months that end with the period, as an analysis names them. */
function lastYear([, lastDay]: [string, string]): { period: string; to: string } {
  const [period = "", to = ""] = [11, 0].map((ago) =>
    periodBefore(new Date(`${lastDay.slice(0, 7)}-01`), "month", ago),
  );
  return { period, to };
}

export function reviewSpans(
  { table, filters, when, figures, categories, lasting }: Subject,
  schema: DatasetSchema,
): Contribution[] {
  if (!when || !rowFacts(schema, table).spans[0]) return [];
  const kind = spanKind(schema, table);
  const of = (figure: (typeof SPAN_FIGURES)[number]) => msg("span-figure", { figure, kind });
  const [during, year] = [
    { table, filters, period: when.period },
    { table, filters, ...lastYear(when.recent) },
  ];
  const grain = when.grain === "year" ? "quarter" : when.grain;
  const recent = { table, filters, grain, period: when.recent[0], to: when.period };
  const flows = msg("review-both", { first: of("joiners"), second: of("leavers") });
  const active: Contribution = {
    section: "trend",
    title: msg("review-tile", { of: of("active"), along: grain }),
    args: recent,
  };
  if (!lasting) return [{ ...active, section: "closer" }];
  const [first] = categories;
  const by = (column: string): object => ({ groupBy: [{ column }] });
  const average = figures.find(({ measure }) => measure.fn === "avg");
  const tiles: (Contribution | "" | undefined | false)[] = [
    {
      section: "headline",
      title: msg("review-tile", { of: of("active"), during: when.name }),
      args: { ...during, show: "flow" },
      wide: true,
    },
    active,
    { section: "trend", title: msg("review-tile", { of: flows, along: grain }), args: { ...recent, show: "flow" } },
    ...categories.slice(0, 2).map(
      (column): Contribution => ({
        section: "breakdown",
        title: msg("review-tile", { of: of("active"), by: column, during: when.name }),
        args: { ...during, ...by(column) },
      }),
    ),
    first &&
      average && {
        section: "breakdown",
        title: msg("review-tile", { of: average.name, by: first, during: when.name }),
        args: { ...during, ...by(first), measure: average.measure },
      },
    kind === "staff" && {
      section: "breakdown",
      title: msg("review-tile", { of: { en: "Headcount by tenure", zh: "在职人员司龄分布" }, during: when.name }),
      args: { ...during, show: "tenure", bands: TENURE_BANDS },
    },
    first && {
      section: "change",
      title: msg("review-tile", { of: flows, by: first, during: when.name }),
      args: { ...during, ...by(first), show: "flow" },
    },
    first && {
      section: "change",
      title: msg("review-tile", { of: of("attrition"), by: first, during: "twelve months" }),
      args: { ...year, ...by(first), show: "attrition" },
    },
  ];
  return tiles.filter((tile): tile is Contribution => Boolean(tile));
}

export function reviewCustomers({ table, filters, when, lasting }: Subject, schema: DatasetSchema): Contribution[] {
  if (!when || lasting || !customerColumns(schema, table)) return [];
  const grain = when.grain === "year" ? "quarter" : when.grain;
  const of = { en: "New and returning customers", zh: "新老客户" };
  // In a short history, everyone looks new.
  const keep: Contribution["keep"] = ({ rowCount }) => rowCount >= (grain === "month" ? 6 : 4);
  const args = { table, filters, show: "new", grain, ...lastYear(when.recent) };
  return [{ section: "closer", title: msg("review-tile", { of, along: grain }), args, keep }];
}

export function reviewTargets(subject: Subject, schema: DatasetSchema): Contribution[] {
  const { table, when, figures, categories } = subject;
  const own = sidesIn(schema).filter((one) => one.table === table);
  const sides = own.find(({ actual }) => actual === figures[0]?.measure.column) ?? own[0];
  if (!sides) return [];
  const budget = isBudget(sides);
  const section = budget ? "budget" : "target";
  const of = budget ? { en: "Actual against budget", zh: "预算执行" } : { en: "Actual against target", zh: "目标完成" };
  const shared =
    sides.targetTable === table
      ? categories.filter((column) => column !== sides.scenario)
      : categories.filter((column) => sharedOf(schema, sides).has(column));
  const during = { ...sides, time: when?.column, filters: filtersIn(subject) };
  const tiles: Contribution[] = [
    { section: "headline", title: msg("review-tile", { of, during: when?.name }), args: during, wide: true },
    ...shared.slice(0, 2).map(
      (by): Contribution => ({
        section,
        title: msg("review-tile", { of, by, during: when?.name }),
        args: { ...during, groupBy: [{ column: by }] },
      }),
    ),
  ];
  if (!when) return tiles;
  const args = {
    ...during,
    filters: filtersIn(subject, when.yearToDate),
    groupBy: [{ column: when.column, grain: "month" }],
  };
  return [...tiles, { section, title: msg("review-tile", { of, along: "month", during: "year" }), args }];
}

export function reviewPareto(subject: Subject): Contribution[] {
  const {
    table,
    when,
    figures: [chief],
    members: [by],
    lasting,
  } = subject;
  if (!by || chief?.measure.fn !== "sum" || lasting) return [];
  const of = msg("review-concentration", { of: chief.name, by });
  const args = {
    table,
    filters: filtersIn(subject, when?.yearToDate),
    by: [by],
    measure: chief.measure,
    view: "classes",
  };
  return [{ section: "closer", title: msg("review-tile", { of, during: when && "year" }), args }];
}
