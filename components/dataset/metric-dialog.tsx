import { type ReactNode, useState } from "react";
import { FilterChips } from "@/components/result/edit/filter-chips";
import { FormulaField } from "@/components/result/edit/formula-field";
import { useOutline } from "@/components/result/edit/use-outline";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { uiText } from "@/components/ui/text";
import { replacedOrAdded } from "@/lib/base/lists";
import type { Metric } from "@/lib/datasets/meanings";
import { formulaOf, measureOf } from "@/lib/plan/measure-formula";
import type { TableProps } from "./meanings-tab";
import { saveMeanings } from "./save-meanings";
import { datasetText } from "./text";

export function MetricDialog({
  dataset,
  table,
  metric,
  onClose,
}: TableProps & { metric?: Metric; onClose(): void }): ReactNode {
  const t = { ...useText(datasetText), ...useText(uiText) };
  const stored = metric && formulaOf(metric.measure, metric.calculated);
  const [written, setWritten] = useState({ formula: stored, format: metric?.measure.format });
  const [filters, setFilters] = useState(metric?.measure.filters ?? []);
  const scope = useOutline(dataset.id, { table: table.name }, dataset.meanings).data?.reach;

  async function save(form: FormData): Promise<void> {
    const { formula = "", format } = written;
    const isName = (words: string): boolean =>
      (scope ?? table).columns.some(({ name }) => name.toLowerCase() === words.toLowerCase());
    const definition = metric && formula === stored ? metric : { measure: measureOf(formula.trim(), isName) };
    const measure = { ...definition.measure, format, filters: filters.length > 0 ? filters : undefined };
    const saved = { ...definition, name: String(form.get("name")).trim(), table: table.name, measure };
    await saveMeanings(dataset.id, ({ metrics }) => ({
      metrics: replacedOrAdded(metrics, saved, ({ name }) => name === metric?.name),
    }));
  }
  return (
    <FormDialog
      title={metric ? t.editMetric(metric.name) : t.addMetric}
      submitLabel={t.save}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label={t.name}>
        <Input name="name" required maxLength={100} placeholder={t.metricName} defaultValue={metric?.name} />
      </Field>
      {scope && (
        <>
          <FormulaField
            scope={scope}
            hint={t.formulaHint}
            value={written}
            onChange={(change) => setWritten({ ...written, ...change })}
          />
          <div className="flex flex-col gap-1">
            <span className="font-medium text-muted text-xs">{t.conditions}</span>
            <FilterChips scope={scope} filters={filters} onChange={setFilters} />
          </div>
        </>
      )}
    </FormDialog>
  );
}
