import { Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import type { DatasetDetail } from "@/lib/datasets/view";
import { afterEdit } from "@/lib/plan/edits";
import type { Plan } from "@/lib/plan/plan";
import type { ResultColumn } from "@/lib/results/result";
import type { Run } from "../use-history";
import { ChipRow } from "./chip-row";
import { calculatedParts, channelParts, groupParts, measureParts, selectParts } from "./column-parts";
import { defaultFilterParts, useFilterParts } from "./filter-chips";
import { limitParts, sortParts, thresholdParts } from "./row-parts";
import { editScope } from "./scope";
import { editText } from "./text";

type PlanChipsProps = { plan: Plan; columns: ResultColumn[]; dataset: DatasetDetail; onEdit: Run };

export function PlanChips({ plan, columns, dataset, onEdit }: PlanChipsProps): ReactNode {
  const t = useText(editText);
  const locale = useLocale();
  const scope = editScope(dataset, plan.table, plan.calculated);
  const change = (parts: Plan): Promise<void> =>
    onEdit({ tool: "query", args: afterEdit(plan, { ...plan, ...parts }) });
  const context = { plan, columns, scope, locale, change };
  const filters = useFilterParts({ scope, filters: plan.filters ?? [], onChange: (next) => change({ filters: next }) });

  const defaults = defaultFilterParts({ scope, locale, allRows: plan.allRows, change });
  const table = dataset.tables.length > 1 ? [{ kind: t.table, icon: Table2, text: plan.table ?? "" }] : [];
  const leading = [selectParts, measureParts, groupParts].map((build) => build(context));
  const trailing = [
    ...[thresholdParts, sortParts, limitParts, calculatedParts].map((build) => build(context)),
    channelParts("color", context),
    channelParts("facet", context),
  ];
  const all = [...leading, { parts: [...defaults.parts, ...filters.parts] }, ...trailing];
  return (
    <ChipRow
      label={t.howRead}
      addLabel={t.add}
      parts={[...table, ...all.flatMap(({ parts }) => parts)]}
      additions={[
        ...leading.flatMap(({ addition }) => addition ?? []),
        ...filters.additions,
        ...defaults.additions,
        ...trailing.flatMap(({ addition }) => addition ?? []),
      ]}
    />
  );
}
