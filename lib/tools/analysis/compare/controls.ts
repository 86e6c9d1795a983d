import { groupBy, sumOf } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { isNumeric, isTemporal, namesIdentifier } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { Field } from "@/lib/query/bind/field";
import { notBlank } from "@/lib/tree/expr";
import { periodOf } from "@/lib/tree/time";
import { adjustedGap } from "../stats/adjusted-gap";
import { hasLevels } from "../study/columns";
import type { Outcome } from "../study/outcome";
import { groupedRows, newSelect, selectMoments } from "../study/select";
import { asDouble, cannotTell, type Study } from "../study/study";
import type { Grouping } from "./groups";

const MOST_CELLS = 20_000;

export type Controls = {
  /** Group `a` minus group `b`, by their keys, among rows that are alike in the controls. */
  gap(a: Cell, b: Cell): ReturnType<typeof adjustedGap>;
  rows: number;
  method: Message;
};

/** Categories, levels and months form strata, in every combination. Other numbers are held fixed by a straight line. */
export async function controlFor(
  study: Study,
  fields: Field[],
  outcome: Outcome,
  grouping: Grouping,
): Promise<Controls> {
  const linear = fields.filter((field) => isNumeric(field) && !hasLevels(study, field) && !namesIdentifier(field.name));
  const layers = fields.filter((field) => !linear.includes(field));
  const keys = layers.map((field) => (isTemporal(field) ? periodOf(field, "month") : field));
  const select = newSelect();
  const read = selectMoments(select, [outcome.value, ...linear.map(asDouble)]);
  const where = [...grouping.where, ...[outcome.field, ...linear].map(notBlank)];
  const cells = await groupedRows(study, { keys: [grouping.key, ...keys], select, where, most: MOST_CELLS });
  if (cells.length > MOST_CELLS) throw cannotTell(msg("compare-too-fine", { most: MOST_CELLS }));

  const parts = cells.map(({ key: [group, ...stratum], row }) => ({
    group,
    stratum: JSON.stringify(stratum),
    ...read(row),
  }));
  const names = (some: Field[]): string[] => some.map(({ name }) => name);
  return {
    rows: sumOf(parts, ({ n }) => n),
    method: msg("compare-control-method", { strata: names(layers), linear: names(linear) }),
    gap(a, b) {
      const compared = parts.filter(({ group }) => group === a || group === b);
      const marked = compared.map((part) => ({ ...part, inFirstGroup: part.group === a }));
      return adjustedGap(groupBy(marked, ({ stratum }) => stratum));
    },
  };
}
