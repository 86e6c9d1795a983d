import { unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { type Message, msg } from "@/lib/present/messages";
import { valuesWording } from "@/lib/query/bind/condition";
import type { Field } from "@/lib/query/bind/field";
import { call, choose, type Expr, isSame, notBlank } from "@/lib/tree/expr";
import { chiSquareOfRates } from "../stats/counts";
import { anova } from "../stats/means";
import { pool, type Spread, spreadOf } from "../stats/moments";
import { isCategory, MOST_CATEGORIES } from "./columns";
import type { Outcome } from "./outcome";
import { figure } from "./present";
import { sampleRows } from "./sample";
import { groupedRows, newSelect, selectMoments } from "./select";
import type { Study } from "./study";

/** A way to sort rows into a few groups: by a column's values, or by its quarters. */
export type Factor = { field: Field; key: Expr; describe(key: Cell): { text: string | null; wording: Message } };

export type Group = Spread & { key: Cell };
/** How far a factor explains an outcome, and its group that differs most from the rest. */
export type Effect = {
  factor: Factor;
  outcome: Outcome;
  explained: number;
  p: number;
  groups: Group[];
  standout: Group;
  rest: Spread;
};

const SAMPLED_FOR_EDGES = 5000;

export function categoryFactor(field: Field): Factor {
  const describe: Factor["describe"] = (key) => ({
    text: key === null ? null : String(key),
    wording: key === null ? valuesWording(field, "blank", []) : valuesWording(field, "eq", [key]),
  });
  return { field, key: field, describe };
}

function rangeFactor(field: Field, edges: number[]): Factor {
  const cases = edges.map((edge, at): [Expr, number] => [call("lte", field, edge), at]);
  const describe: Factor["describe"] = (key) => {
    if (key === null) return categoryFactor(field).describe(key);
    const [over, upTo] = [edges[Number(key) - 1], edges[Number(key)]];
    const [low, high] = [over, upTo].map((edge) => (edge === undefined ? undefined : figure(edge, field)));
    const text = [over !== undefined && `> ${over}`, upTo !== undefined && `≤ ${upTo}`].filter(Boolean).join(", ");
    return { text, wording: msg("stat-range", { column: field.name, over: low, upTo: high }) };
  };
  return { field, key: choose([...cases, [notBlank(field), edges.length]]), describe };
}

/** Numbers are cut near their quartiles. A sample picks the edges; the figures between them come from every row. */
export async function factorsOf(study: Study, fields: Field[], rows: number): Promise<Factor[]> {
  const numbers = fields.filter((field) => !isCategory(study, field));
  const sample =
    numbers.length > 0 ? await sampleRows(study, { values: numbers, rows, wanted: SAMPLED_FOR_EDGES }) : [];
  return fields.flatMap((field) => {
    const at = numbers.indexOf(field);
    if (at < 0) return categoryFactor(field);
    const sorted = Float64Array.from(
      sample.filter((row) => row[at] !== null),
      (row) => Number(row[at]),
    ).sort();
    const quartiles = [0.25, 0.5, 0.75].flatMap((share) => sorted[Math.floor(share * (sorted.length - 1))] ?? []);
    return quartiles.length > 0 ? rangeFactor(field, unique(quartiles)) : [];
  });
}

function effectOf(factor: Factor, outcome: Outcome, groups: Group[]): Effect | undefined {
  const all = pool(groups);
  if (groups.length < 2 || !(all.squares > 0)) return undefined;
  // How many standard errors a group lies from the rest. Of two groups, both lie as far, and the higher is named.
  const distance = ({ n, mean }: Group): number => Math.abs(mean - all.mean) * Math.sqrt(n / (all.n - n));
  const order = groups.length === 2 ? ({ mean }: Group): number => mean : distance;
  const standout = groups.reduce((best, group) => (order(group) > order(best) ? group : best));
  const { explained, p } = anova(groups);
  const rest = pool(groups.filter((group) => group !== standout));
  return { factor, outcome, explained, p: outcome.isRate ? chiSquareOfRates(groups).p : p, groups, standout, rest };
}

/** Each factor's effect on each outcome, strongest first, from one pass over each factor's column. */
export async function effectsOf(study: Study, factors: Factor[], outcomes: Outcome[]): Promise<Effect[]> {
  const select = newSelect();
  const readers = outcomes.map((outcome) => ({ outcome, read: selectMoments(select, [outcome.value]) }));
  const effects: Effect[] = [];
  for (const factor of factors) {
    // A warehouse's profile comes from a sample, so a column may turn out to have more values.
    const most = 2 * MOST_CATEGORIES;
    const found = await groupedRows(study, { keys: [factor.key], select, most });
    if (found.length > most) continue;
    for (const { outcome, read } of readers.filter(({ outcome }) => !isSame(outcome.field, factor.field))) {
      const groups = found.map(({ key: [key = null], row }) => ({ key, ...spreadOf(read(row)) }));
      const effect = effectOf(
        factor,
        outcome,
        groups.filter(({ n }) => n > 0),
      );
      if (effect) effects.push(effect);
    }
  }
  return effects.sort((a, b) => b.explained - a.explained);
}

/** "Where OverTime is Yes (416 rows) it is 30.5%, against 10.4% elsewhere." `what` names the outcome. */
export function effectWording({ factor, outcome, standout, rest }: Effect, what?: Message): Message {
  return msg("stat-standout", {
    where: factor.describe(standout.key).wording,
    n: standout.n,
    what,
    value: figure(standout.mean, outcome.column),
    rest: figure(rest.mean, outcome.column),
  });
}
