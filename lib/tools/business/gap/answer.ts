import { describeMeasure } from "@/lib/plan/describe";
import { type Message, msg } from "@/lib/present/messages";
import { cellWording } from "@/lib/present/result-roles";
import type { Computed } from "@/lib/results/result";
import type { AnalysisContext } from "../analysis";
import { figuresOf, type Line } from "../figures";
import { plan } from "./plan";
import type { Args, Settled } from "./settle";

export async function present(
  computed: Computed,
  settled: Settled,
  { ask }: AnalysisContext,
): Promise<Partial<Computed>> {
  const figures = figuresOf(computed);
  const [x, another] = figures.keys;
  const all = x ? await ask(plan({ ...settled, groupBy: undefined })) : computed;
  const [whole] = figuresOf(all).lines;
  const { column } = settled;
  const named = (value: Args["group"] = ""): Message =>
    typeof value === "string"
      ? cellWording(value, { name: column, type: "text" })
      : msg("cell-text", {
          cells: [{ cell: value, style: { type: typeof value === "number" ? "number" : "boolean" }, named: column }],
        });
  const [of, group, against] = [describeMeasure(settled.measure), named(settled.group), named(settled.against)];
  const heading = (name: "value" | "rows" | "difference" | "gap", side = group): Message =>
    msg("gap-heading", { name, of, side, against });
  const y = ["group_value", "against_value"].map(figures.named);
  const shown = figures.shown(
    {
      group_value: heading("value"),
      against_value: heading("value", against),
      difference: heading("difference"),
      gap: heading("gap"),
      group_rows: heading("rows"),
      against_rows: heading("rows", against),
    },
    another || !x ? null : { kind: x.grain ? "line" : "bar", x: x.name, y },
  );
  if (!whole || whole.cell("difference") === null)
    return { ...shown, summary: [msg("compare-one-group", { by: column })] };
  const gap = whole.cell("gap") === null ? undefined : whole.number("gap");
  const overall = msg("gap-whole", {
    of,
    group,
    against,
    gap,
    lower: Math.sign(whole.number("difference")),
    value: whole.said("group_value"),
    base: whole.said("against_value"),
    by: whole.size("difference"),
  });
  const ranked = figures.lines
    .filter((line) => line.cell("gap") !== null)
    .toSorted((a, b) => b.number("gap") - a.number("gap"));
  const [high, low] = [ranked[0], ranked.at(-1)];
  const each = (line: Line): Message => msg("gap-line", { name: line.name, gap: line.number("gap") });
  const spread =
    x && high && low && high !== low && computed.rows.length === computed.rowCount
      ? [msg("gap-spread", { high: each(high), low: each(low) })]
      : [];
  const notes = [...shown.notes, ...computed.notes.filter(({ code }) => code === "small-groups")];
  return {
    ...shown,
    notes,
    summary: [overall, ...spread],
    totals: x && [...figures.keys.map(() => null), ...(all.rows[0] ?? [])],
  };
}
