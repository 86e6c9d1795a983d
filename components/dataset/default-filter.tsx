import type { ReactNode } from "react";
import { describer } from "@/components/result/edit/describe";
import { FilterChips } from "@/components/result/edit/filter-chips";
import { editScope } from "@/components/result/edit/scope";
import { useLocale, useText } from "@/components/ui/locale";
import { Section } from "@/components/ui/page";
import type { Filter } from "@/lib/plan/plan";
import type { TableProps } from "./meanings-tab";
import { saveMeanings } from "./save-meanings";
import { datasetText } from "./text";

export function DefaultFilter({ dataset, table: { name } }: TableProps): ReactNode {
  const t = useText(datasetText);
  const scope = editScope(dataset, name);
  const describe = describer(scope, useLocale());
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
        <FilterChips scope={scope} filters={current} onChange={save} />
      ) : (
        <p className="wrap-anywhere text-[13px]">{current.length > 0 ? describe.filters(current) : t.none}</p>
      )}
    </Section>
  );
}
