import { msg } from "@/lib/present/messages";
import { cellWording } from "@/lib/present/result-roles";
import type { Computed } from "@/lib/results/result";
import type { AnalysisContext } from "../analysis";
import { basedOn, figuresOf } from "../figures";
import { refundNotes } from "../refunds";
import type { Settled } from "./settle";

export async function present(
  computed: Computed,
  settled: Settled,
  context: AnalysisContext,
): Promise<Partial<Computed>> {
  const { item, basket, order } = settled;
  const population = await basedOn(settled, context);
  const figures = figuresOf(computed);
  const [top, ...others] = figures.lines;
  const heading = (name: "first" | "second" | "baskets" | "support" | "confidence" | "lift") =>
    msg("baskets-heading", { name, item, basket });
  const headings = Object.fromEntries(
    (["baskets", "support", "confidence", "lift"] as const).map((name) => [name, heading(name)]),
  );
  const [first = "", second = ""] = figures.keys.map(({ name }) => name);
  const shown = figures.shown(headings, { kind: "heatmap", x: second, color: first, y: [figures.named(order)] });
  const columns = shown.columns.map((one, at) => (at < 2 ? { ...one, label: heading(at ? "second" : "first") } : one));
  if (!top) return { ...shown, columns, population, summary: [msg("baskets-none", { item, basket })] };
  const [a, b] = figures.keys.map((key, at) => cellWording(top.keys[at] ?? null, key));
  const tied = others.filter((line) => line.cell(order) === top.cell(order)).length;
  const numbers = { count: top.number("baskets"), support: top.number("support"), lift: top.number("lift") };
  return {
    ...shown,
    notes: [...shown.notes, ...refundNotes(settled)],
    columns,
    population,
    summary: [
      msg("baskets-top", {
        pair: [a ?? top.name, b ?? top.name],
        basket,
        byLift: order === "lift",
        tied,
        ...numbers,
      }),
    ],
  };
}
