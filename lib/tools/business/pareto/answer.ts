import { appError, badInput } from "@/lib/base/errors";
import { rowFacts } from "@/lib/datasets/row-facts";
import { describeMeasure } from "@/lib/plan/describe";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { profileOf } from "@/lib/query/bind/field";
import { fieldOf } from "@/lib/query/bind/scope";
import type { Computed } from "@/lib/results/result";
import { type AnalysisContext, withHeadings } from "../analysis";
import { basedOn, figuresOf } from "../figures";
import { ranked, tallied } from "./plan";
import type { Settled } from "./settle";

/** An order or two that were booked to several customers leave the shares as they are. */
const LEAST_OVERLAP = 0.005;

/** Whether the items' figures add up to more than the whole, as the orders of products do. */
async function overlaps(settled: Settled, sum: number, { ask, schema }: AnalysisContext): Promise<boolean> {
  const { table, allRows, filters, measures: [measure] = [] } = ranked(settled);
  const repeats = rowFacts(schema, settled.table).repeats.some(({ column }) => column === measure?.column);
  if (!measure || !(repeats || measure.fn === "count_distinct")) return false;
  const { rows } = await ask({ table, allRows, filters, measures: [measure] });
  return sum > Number(rows[0]?.[0]) * (1 + LEAST_OVERLAP);
}

export async function present(
  computed: Computed,
  settled: Settled,
  context: AnalysisContext,
): Promise<Partial<Computed>> {
  const { ask, schema, dataset } = context;
  const { view, by, share } = settled;
  const [figures, of] = [figuresOf(computed), describeMeasure(settled.measure)];
  const [top] = (view === "count" || view === "classes" ? figures : figuresOf(await ask(tallied(settled, false))))
    .lines;
  if (!top || !(top.number("total") > 0 && top.number("total_share") > 0))
    throw badInput(msg("pareto-no-total", { of }));
  const column = String(by[0]);
  const heading = (name: "share" | "cumulative" | "class" | "items" | "item_share") =>
    msg("pareto-heading", { name, column });
  const headings = {
    amount: of,
    total: of,
    total_share: heading("share"),
    ...Object.fromEntries(
      (["share", "cumulative", "class", "items", "item_share"] as const).map((name) => [name, heading(name)]),
    ),
  };
  const x = figures.keys[0]?.name;
  const chart =
    view === "count"
      ? null
      : view === "classes"
        ? { kind: "bar" as const, x, y: ["item_share", "total_share"] }
        : { kind: "pareto" as const, x, y: [figures.named("amount")] };
  const shown = figures.shown(headings, chart);
  const all = Math.round(top.number("items") / top.number("item_share"));
  const whole = top.number("total") / top.number("total_share");
  if (await overlaps(settled, whole, context)) throw appError(422, msg("pareto-overlaps", { of, column }));
  const [first] = figures.lines;
  const rest =
    view === "classes"
      ? figures.lines.slice(1).map((line) =>
          msg("pareto-class", {
            name: String(line.keys[0]),
            items: line.number("items"),
            share: line.number("total_share"),
          }),
        )
      : [];
  const blanks = profileOf(dataset, fieldOf(bindScope(schema, settled), column))?.blanks;
  const leads =
    chart?.kind === "pareto" && first ? [msg("pareto-first", { name: first.name, share: first.number("share") })] : [];
  const columns = withHeadings(shown.columns, view === "classes" ? { class: heading("class") } : {}).map((one) =>
    one.name === figures.named("amount") && (view === "top" || computed.rowCount > computed.rows.length)
      ? { ...one, whole }
      : one,
  );
  return {
    ...shown,
    columns,
    population: await basedOn(settled, context),
    summary: [
      msg("pareto-few", {
        few: top.number("items"),
        all,
        column,
        of,
        share,
        reached: top.number("total_share"),
      }),
      ...leads,
      ...rest,
    ],
    notes: [...shown.notes, ...(blanks ? [msg("pareto-blanks", { column })] : [])],
  };
}
