import { sumOf } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { addPeriods, cellOfTime } from "@/lib/plan/periods";
import type { Group } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import { aggregateOf } from "@/lib/query/bind/aggregate";
import type { Field } from "@/lib/query/bind/field";
import { call, countRows, keyOf } from "@/lib/tree/expr";
import type { ToolCall } from "../../tool";
import type { Link } from "../correlation-matrix";
import { SIGNIFICANCE } from "../stats/distributions";
import { type Effect, effectWording } from "../study/factors";
import { figure, INTEGER, NUMBER, PERCENT } from "../study/present";
import { figuresOf } from "../study/select";
import { periodName, wholePeriods } from "../study/series";
import type { Study } from "../study/study";

/** Cells can't be translated, so each kind of figure has a column whose heading says what it is. */
export const FIGURES = {
  mean: NUMBER,
  other_mean: NUMBER,
  proportion: PERCENT,
  other_proportion: PERCENT,
  total: NUMBER,
  earlier: NUMBER,
  r: NUMBER,
};

/** `strength` runs from 0 to 1, like the size of a correlation, so that findings of all kinds can be ranked together. */
export type Highlight = {
  column: string;
  group?: string;
  rows: number;
  figures: Partial<Record<keyof typeof FIGURES, number>>;
  strength: number;
  wording: Message;
  /** The call that bears it out. */
  lead: ToolCall;
};

function firstOfEach<T>(items: T[], identity: (item: T) => unknown): T[] {
  return items.filter((item, at) => items.findIndex((other) => identity(other) === identity(item)) === at);
}

function whereCell({ factor }: Effect, key: Cell): string {
  return `${factor.field.name} = ${factor.describe(key).text ?? "∅"}`;
}

function totalsBy(group: Group, amount?: Field): ToolCall {
  const measure = amount ? { fn: "sum", column: amount.name } : { fn: "count" };
  return { tool: "query", args: { groupBy: [group], measures: [measure] } };
}

/** For each outcome, the column that splits it most clearly. A group is named once. */
export function differences(effects: Effect[]): Highlight[] {
  const clear = effects.filter(({ p, standout }) => p < SIGNIFICANCE / effects.length && standout.n > 1);
  // Two yes/no columns explain each other equally well, which is one finding.
  const pairOf = ({ outcome, factor }: Effect): string =>
    JSON.stringify([keyOf(outcome.field), keyOf(factor.field)].sort());
  const best = firstOfEach(firstOfEach(clear, pairOf), ({ outcome }) => outcome);
  return firstOfEach(best, ({ standout, factor }) => JSON.stringify([keyOf(factor.key), standout.key])).map(
    (effect) => ({
      column: effect.outcome.field.name,
      group: whereCell(effect, effect.standout.key),
      figures: effect.outcome.isRate
        ? { proportion: effect.standout.mean, other_proportion: effect.rest.mean }
        : { mean: effect.standout.mean, other_mean: effect.rest.mean },
      rows: effect.standout.n,
      strength: Math.sqrt(effect.explained),
      wording: effectWording(effect, effect.outcome.column.label),
      lead: { tool: "compare_groups", args: { column: effect.outcome.field.name, by: effect.factor.field.name } },
    }),
  );
}

/** The group with the most outsized share of an amount. */
export function concentration(effects: Effect[], amount: Field): Highlight[] {
  const found = effects
    .filter(({ outcome, groups }) => outcome.field === amount && groups.every(({ mean }) => mean >= 0))
    // One of two values always has half or more, and a few blanks don't make them three.
    .filter(({ groups }) => groups.filter(({ key }) => key !== null).length > 2)
    .map((effect) => {
      const { groups, factor } = effect;
      const top = groups.reduce((best, group) => (group.n * group.mean > best.n * best.mean ? group : best));
      const [share, even] = [(top.n * top.mean) / sumOf(groups, ({ n, mean }) => n * mean), 1 / groups.length];
      const wording = msg("highlight-share", {
        where: factor.describe(top.key).wording,
        column: amount.name,
        share: figure(share, PERCENT),
        groups: groups.length,
      });
      const strength = (share - even) / (1 - even);
      const group = whereCell(effect, top.key);
      const lead = totalsBy({ column: factor.field.name }, amount);
      return { column: amount.name, group, rows: top.n, figures: { proportion: share }, strength, wording, lead };
    });
  return found.sort((a, b) => b.strength - a.strength).slice(0, 1);
}

export function links(found: Link[]): Highlight[] {
  return found
    .filter(({ p, r }) => p < SIGNIFICANCE / found.length && Math.abs(r) >= 0.3)
    .slice(0, 2)
    .map(({ x, y, r, n }) => {
      const wording = msg("highlight-link", { x, y, r });
      const lead = { tool: "correlate", args: { x, y } };
      return { column: `${x} × ${y}`, rows: n, figures: { r }, strength: Math.abs(r), wording, lead };
    });
}

/** The latest whole month, against the same month a year before or else the month before. */
export async function trend(study: Study, time: Field, amount?: Field): Promise<Highlight[]> {
  const aggregate = amount ? aggregateOf("sum", amount) : countRows();
  const { points } = await wholePeriods(study, time, "month", aggregate);
  const latest = points.at(-1);
  if (!latest?.value) return [];
  const [earlier] = [-12, -1].flatMap((months) =>
    points.filter(({ start }) => start === addPeriods(latest.start, "month", months)),
  );
  // A handful of rows can double by chance.
  if (!earlier?.value || earlier.value < 0 || Math.min(earlier.rows, latest.rows) < 10) return [];
  const change = latest.value / earlier.value - 1;
  const style = amount ?? INTEGER;
  const wording = msg("highlight-trend", {
    what: msg("measure-label", amount ? { fn: "sum", column: amount.name } : { fn: "count" }),
    period: periodName(latest.start, "month"),
    value: figure(latest.value, style),
    earlier: periodName(earlier.start, "month"),
    was: figure(earlier.value, style),
    rose: change > 0,
    percent: change === 0 ? undefined : figure(Math.abs(change), PERCENT),
  });
  return [
    {
      column: (amount ?? time).name,
      group: `${time.name} = ${cellOfTime(latest.start).slice(0, 7)}`,
      rows: latest.rows,
      figures: { total: latest.value, earlier: earlier.value },
      strength: Math.min(1, Math.abs(change)),
      wording,
      lead: totalsBy({ column: time.name, grain: "month" }, amount),
    },
  ];
}

/** The column with most blanks, and how many rows there are. */
export async function blanks(study: Study, fields: Field[]): Promise<{ rows: number; found: Highlight[] }> {
  const [rows = 0, ...filled] = await figuresOf(study, [countRows(), ...fields.map((field) => call("count", field))]);
  const fewest = Math.min(...filled);
  const column = fields[filled.indexOf(fewest)]?.name ?? "";
  const [blank, share] = [rows - fewest, 1 - fewest / rows];
  const wording = msg("highlight-blanks", { column, rows: blank, share: figure(share, PERCENT) });
  const group = `${column} = ∅`;
  const lead = { tool: "query", args: { filters: [{ column, op: "blank", key: {} }] } };
  const figures = { proportion: share };
  return { rows, found: [{ column, group, rows: blank, figures, strength: share, wording, lead }] };
}
