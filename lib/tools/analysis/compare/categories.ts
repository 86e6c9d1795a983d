import { sumOf } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";
import type { Field } from "@/lib/query/bind/field";
import { PAGE_ROWS } from "@/lib/results/result";
import { countRows } from "@/lib/tree/expr";
import { chiSquare, rateInterval } from "../stats/counts";
import {
  blankNotes,
  fieldColumn,
  figure,
  INTEGER,
  PERCENT,
  smallGroupNotes,
  statColumn,
  uniquelyNamed,
} from "../study/present";
import { groupedRows, newSelect } from "../study/select";
import { cannotTell, type Findings, type Study } from "../study/study";
import { checkGroupCount, type Grouping } from "./groups";

type Count = { group: Cell; value: Cell; n: number };

function total(counts: Count[], side: "group" | "value", cell: Cell): number {
  return sumOf(counts, (count) => (count[side] === cell ? count.n : 0));
}

/** Whether the mix of an outcome's categories differs between the groups. */
export async function compareCategories(study: Study, field: Field, grouping: Grouping): Promise<Findings> {
  const select = newSelect();
  const count = select.number(countRows());
  const found = await groupedRows(study, {
    keys: [grouping.key, field],
    select,
    where: grouping.where,
    most: PAGE_ROWS,
  });
  const by = grouping.column.name;
  if (found.length > PAGE_ROWS)
    throw cannotTell(msg("compare-too-many", { by: `${by} × ${field.name}`, most: PAGE_ROWS }));
  const all = found.map(({ key: [group, value = null], row }) => ({
    group: grouping.cellOf(group),
    value,
    n: count(row),
  }));
  const counts = all.filter(({ value }) => value !== null);
  const tested = counts.filter(({ group }) => group !== null);
  const [groups = [], values = []] = (["group", "value"] as const).map((side) => [
    ...new Set(tested.map((one) => one[side])),
  ]);
  checkGroupCount(groups.length, grouping);
  if (groups.length < 2 || values.length < 2) {
    throw cannotTell(msg("compare-one-group", { by: groups.length < 2 ? by : field.name }));
  }

  const seen = (group: Cell, value: Cell): number =>
    tested.find((one) => one.group === group && one.value === value)?.n ?? 0;
  const { p, cramersV, sparse } = chiSquare(groups.map((group) => values.map((value) => seen(group, value))));
  const n = sumOf(tested, (one) => one.n);
  const usual = ({ value }: Count): number => total(tested, "value", value) / n;
  const share = (one: Count): number => one.n / total(counts, "group", one.group);
  const excess = (one: Count): number =>
    (share(one) - usual(one)) * Math.sqrt(total(tested, "group", one.group) / usual(one));
  const most = tested.reduce((best, one) => (excess(one) > excess(best) ? one : best));
  const columns = uniquelyNamed([
    grouping.column,
    fieldColumn(field),
    statColumn("rows", INTEGER),
    ...(["share", "low", "high"] as const).map((name) => statColumn(name, PERCENT)),
  ]);
  const [x, color, , y = ""] = columns.map(({ name }) => name);
  const name = (group: Cell): ReturnType<typeof figure> => figure(group, grouping.column);
  return {
    columns,
    rows: counts.map((one) => {
      const { value, low, high } = rateInterval({ n: total(counts, "group", one.group), mean: share(one), squares: 0 });
      return [one.group, one.value, one.n, value, low, high];
    }),
    population: study.population.wording(),
    summary: [
      msg("compare-mix", { column: field.name, by, p, cramersV }),
      msg("compare-mix-most", {
        value: figure(most.value, field),
        group: name(most.group),
        share: figure(share(most), PERCENT),
        usual: figure(usual(most), PERCENT),
      }),
    ],
    notes: [
      ...blankNotes(field.name, total(all, "value", null)),
      ...smallGroupNotes(groups.map((group) => ({ name: name(group), n: total(tested, "group", group) }))),
      ...(sparse ? [msg("compare-sparse")] : []),
    ],
    chart: values.length > 8 ? { kind: "heatmap", x, color, y: [y] } : { kind: "bar", x, color, y: [y], stacked: true },
  };
}
