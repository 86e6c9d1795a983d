import type { ReactNode } from "react";
import { FilterChips } from "@/components/result/edit/filter-chips";
import { useOutline } from "@/components/result/edit/use-outline";
import { useLocale, useText } from "@/components/ui/locale";
import { Section } from "@/components/ui/page";
import type { Filter } from "@/lib/plan/plan";
import { readFilters } from "@/lib/plan/reading";
import type { TableProps } from "./meanings-tab";
import { saveMeanings } from "./save-meanings";
import { datasetText } from "./text";

export function DefaultFilter({ dataset, table: { name } }: TableProps): ReactNode {
  const t = useText(datasetText);
  const scope = useOutline(dataset.id, { table: name }, dataset.meanings).data?.reach;
  const locale = useLocale();
  const current = dataset.meanings.defaultFilters.find(({ table }) => table === name)?.filters ?? [];
  function save(filters: Filter[]): Promise<void> {
    return saveMeanings(dataset.id, ({ defaultFilters }) => ({
      defaultFilters: [
        ...defaultFilters.filter(({ table }) => table !== name),
        ...(filters.length > 0 ? [{ table: name, filters }] : []),
      ],
    }));
  }
  return (
    <Section title={t.defaultFilter} hint={t.defaultFilterHint}>
      {dataset.owned ? (
        scope?.table === name && <FilterChips scope={scope} filters={current} onChange={save} />
      ) : (
        <p className="wrap-anywhere text-[13px]">
          {current.length > 0 ? readFilters(current, scope?.columns)[locale] : t.none}
        </p>
      )}
    </Section>
  );
}
