import { groupBy as grouped } from "@/lib/base/lists";
import { type Message, msg } from "@/lib/present/messages";
import { cellWording, keyWording } from "@/lib/present/result-roles";
import type { Computed } from "@/lib/results/result";
import type { AnalysisContext } from "../analysis";
import { basedOn, figuresOf, type Line } from "../figures";
import { NUMBER } from "./plan";
import type { Settled } from "./settle";

function told(computed: Computed, { stages = [], who, amount, counting }: Settled): Partial<Computed> {
  const figures = figuresOf(computed);
  const { keys, lines } = figures;
  const heading = (name: "reached" | "of_previous" | "of_first" | "stage") =>
    msg("funnel-heading", { name, amount, who });
  const [x, by] = [keys.at(-1), keys.slice(0, -2)];
  const chart = by[1]
    ? null
    : by[0]
      ? { kind: "bar" as const, x: by[0].name, color: x?.name, y: [figures.named("of_first")] }
      : { kind: "funnel" as const, x: x?.name, y: [figures.named("reached")] };
  const shown = figures.shown(
    { reached: heading("reached"), of_previous: heading("of_previous"), of_first: heading("of_first") },
    chart,
  );
  const columns = shown.columns.map((one) =>
    one.name === NUMBER ? { ...one, label: msg("heading", { of: heading("stage") }) } : one,
  );
  const notes = [...shown.notes, ...(counting === "current" ? [msg("funnel-current")] : [])];
  const stage = (place: number): Message => cellWording(stages[place - 1] ?? null, { name: "", type: "text" });
  const placeOf = (line?: Line): number => Number(line?.keys.at(-2));
  const funnels = grouped(lines, (line) => JSON.stringify(line.keys.slice(0, -2))).flatMap((some) => {
    const at = (place: number): number =>
      some
        .find((line) => (counting === "current" ? placeOf(line) >= place : placeOf(line) === place))
        ?.number("reached") ?? 0;
    const name = keyWording(by, by, some[0]?.keys ?? []);
    return at(1) > 0 ? { name, at, began: at(1), ended: at(stages.length), share: at(stages.length) / at(1) } : [];
  });
  const ends = { from: stage(1), to: stage(stages.length) };
  const [best, ...others] = funnels.sort((a, b) => b.share - a.share);
  const worst = others.at(-1);
  if (!best) return { ...shown, columns, notes, summary: [msg("funnel-empty", ends)] };
  if (worst)
    return {
      ...shown,
      columns,
      notes,
      summary: [
        msg("funnel-groups", { ...ends, best: best.name, high: best.share, worst: worst.name, low: worst.share }),
      ],
    };
  const [narrowest] = stages
    .slice(1)
    .map((_, at) => ({ place: at + 1, share: best.at(at + 2) / best.at(at + 1) }))
    .filter(({ share }) => share < 1)
    .sort((a, b) => a.share - b.share);
  const drop =
    narrowest && stages[2]
      ? [msg("funnel-drop", { from: stage(narrowest.place), to: stage(narrowest.place + 1), share: narrowest.share })]
      : [];
  return {
    ...shown,
    columns,
    notes,
    summary: [msg("funnel-whole", { ...ends, share: best.share, began: best.began, ended: best.ended }), ...drop],
  };
}

export async function present(
  computed: Computed,
  settled: Settled,
  context: AnalysisContext,
): Promise<Partial<Computed>> {
  return { ...told(computed, settled), population: await basedOn(settled, context) };
}
