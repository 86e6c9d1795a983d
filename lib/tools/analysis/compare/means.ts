import { sumOf } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { type Message, msg } from "@/lib/present/messages";
import type { Field } from "@/lib/query/bind/field";
import { countRows } from "@/lib/tree/expr";
import { chiSquareOfRates, rateGap, rateInterval } from "../stats/counts";
import type { Estimate } from "../stats/distributions";
import { meanInterval, welch, welchAnova } from "../stats/means";
import { type Spread, spreadOf } from "../stats/moments";
import type { Outcome } from "../study/outcome";
import {
  blankNotes,
  difference,
  figure,
  finite,
  INTEGER,
  smallGroupNotes,
  statColumn,
  uniquelyNamed,
} from "../study/present";
import { groupedRows, newSelect, selectMoments } from "../study/select";
import { cannotTell, type Findings, type Study } from "../study/study";
import { type Controls, controlFor } from "./controls";
import { checkGroupCount, type Grouping, MOST_GROUPS } from "./groups";

type Group = Spread & { key: Cell; name: Message };
type Gap = Estimate & { p: number };

function rawGap({ isRate }: Outcome, a: Spread, b: Spread): Gap {
  return isRate ? { ...rateGap(a, b), p: chiSquareOfRates([a, b]).p } : welch(a, b);
}

function gapCells(gap: Gap | undefined): Cell[] {
  return [gap?.value, gap?.low, gap?.high, gap?.p].map(finite);
}

/** "a is … higher than b", with its interval and its verdict. */
function gapWording(outcome: Outcome, a: Group, b: Group, { value, low, high, p }: Gap): Message {
  const [higher, lower, ends] = value < 0 ? [b, a, [-high, -low]] : [a, b, [low, high]];
  if (value === 0) return msg("compare-no-gap", { first: a.name, second: b.name });
  const size = (amount: number): Message => difference(amount, outcome.column);
  const [from, to] = ends.every(Number.isFinite) ? ends.map(size) : [];
  const interval = from && to && msg("stat-interval", { from, to });
  return msg("compare-gap", {
    higher: higher.name,
    lower: lower.name,
    by: size(Math.abs(value)),
    interval,
    p: finite(p),
  });
}

/** Whether three or more groups differ at all. */
function overallWording({ isRate }: Outcome, groups: Group[]): Message[] {
  const tested = isRate ? groups : groups.filter(({ squares }) => squares > 0);
  if (groups.length < 3 || tested.length < 2) return [];
  const p = finite(isRate ? chiSquareOfRates(tested).p : welchAnova(tested));
  return p === null ? [] : [msg("compare-overall", { groups: tested.length, p, some: tested.length < groups.length })];
}

async function groupsOf(
  study: Study,
  outcome: Outcome,
  grouping: Grouping,
): Promise<{ groups: Group[]; rows: number }> {
  const select = newSelect();
  const [count, read] = [select.number(countRows()), selectMoments(select, [outcome.value])];
  const found = await groupedRows(study, { keys: [grouping.key], select, where: grouping.where, most: MOST_GROUPS });
  checkGroupCount(found.length, grouping);
  const groups = found
    .map(({ key: [key = null], row }) => ({
      key,
      name: figure(grouping.cellOf(key), grouping.column),
      ...spreadOf(read(row)),
    }))
    .filter(({ n }) => n > 0);
  if (!grouping.listed) groups.sort((a, b) => Number(a.key === null) - Number(b.key === null) || b.mean - a.mean);
  return { groups, rows: sumOf(found, ({ row }) => count(row)) };
}

function controlledWording(outcome: Outcome, controls: Controls, fields: Field[], a: Group, b: Group): Message {
  const gap = controls.gap(a.key, b.key);
  const names = fields.map(({ name }) => name);
  return gap
    ? msg("compare-adjusted", { names, gap: gapWording(outcome, a, b, gap) })
    : msg("compare-no-overlap", { names });
}

/** Compares an average or a rate. Each gap is against the last group; rows with a blank key are shown but not tested. */
export async function compareMeans(
  study: Study,
  outcome: Outcome,
  grouping: Grouping,
  control: Field[],
): Promise<Findings> {
  const { groups, rows } = await groupsOf(study, outcome, grouping);
  const named = groups.filter(({ key }) => key !== null);
  const [first, last] = [named[0], named.at(-1)];
  if (!first || !last || first === last) throw cannotTell(msg("compare-one-group", { by: grouping.column.name }));
  const controls = control.length > 0 ? await controlFor(study, control, outcome, grouping) : undefined;

  const line = (group: Group): Cell[] => {
    const { low, high } = outcome.isRate ? rateInterval(group) : meanInterval(group);
    const compared = group !== last && group.key !== null;
    return [
      ...[grouping.cellOf(group.key), group.n, group.mean, finite(low), finite(high)],
      ...gapCells(compared ? rawGap(outcome, group, last) : undefined),
      ...(controls ? gapCells(compared ? controls.gap(group.key, last.key) : undefined) : []),
    ];
  };
  const styled = (names: Parameters<typeof statColumn>[0][]): ReturnType<typeof statColumn>[] =>
    names.map((name) => statColumn(name, outcome.column));
  const columns = uniquelyNamed([
    grouping.column,
    statColumn("rows", INTEGER),
    { ...outcome.column, label: msg("heading", { of: outcome.column.label }) },
    ...styled(["low", "high", "gap", "gap_low", "gap_high"]),
    statColumn("p"),
    ...(controls ? [...styled(["adjusted_gap", "adjusted_low", "adjusted_high"]), statColumn("adjusted_p")] : []),
  ]);
  const [x, , y = "", low = "", high = ""] = columns.map(({ name }) => name);
  const level = ({ name, mean, n }: Group): Message =>
    msg("compare-level", { name, value: figure(mean, outcome.column), n });
  const filled = sumOf(groups, ({ n }) => n);
  return {
    columns,
    rows: groups.map(line),
    population: study.population.wording(grouping.listed ? undefined : rows),
    summary: [
      msg("compare-levels", {
        what: outcome.column.label,
        by: grouping.column.name,
        first: level(first),
        last: level(last),
        ranked: !grouping.listed && named.length > 2,
      }),
      ...overallWording(outcome, named),
      msg("compare-raw", { gap: gapWording(outcome, first, last, rawGap(outcome, first, last)) }),
      ...(controls ? [controlledWording(outcome, controls, control, first, last)] : []),
    ],
    notes: [
      ...blankNotes(outcome.field.name, rows - filled),
      ...smallGroupNotes(groups),
      ...(outcome.isRate && chiSquareOfRates(named).sparse ? [msg("compare-sparse")] : []),
      msg("compare-method", { isRate: outcome.isRate, against: last.name, many: named.length > 2 }),
      ...(controls
        ? [controls.method, ...blankNotes(control.map(({ name }) => name).join(" / "), filled - controls.rows)]
        : []),
    ],
    chart: { kind: "bar", x, y: [y], band: [low, high], horizontal: groups.length > 8 },
  };
}
