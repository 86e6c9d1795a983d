import { type ReactNode, useRef, useState } from "react";
import { FilterChips } from "@/components/result/edit/filter-chips";
import { useOutline } from "@/components/result/edit/use-outline";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { uiText } from "@/components/ui/text";
import { isNumeric } from "@/lib/present/column-kind";
import type { TableProps } from "./meanings-tab";
import { type Metric, readFormula, writeFormula } from "./metric-formula";
import { saveMeanings } from "./save-meanings";
import { datasetText } from "./text";

const MOST_OFFERED = 24;

export function MetricDialog({
  dataset,
  table,
  metric,
  onClose,
}: TableProps & { metric?: Metric; onClose(): void }): ReactNode {
  const t = { ...useText(datasetText), ...useText(uiText) };
  const [filters, setFilters] = useState(metric?.measure.filters ?? []);
  const formula = useRef<HTMLInputElement>(null);
  const scope = useOutline(dataset.id, { table: table.name }, dataset.meanings).data?.reach;
  const { columns } = scope ?? table;
  const offered = columns.toSorted((a, b) => Number(isNumeric(b)) - Number(isNumeric(a))).slice(0, MOST_OFFERED);

  function insert(name: string): void {
    const input = formula.current;
    input?.setRangeText(name, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input?.focus();
  }
  async function save(form: FormData): Promise<void> {
    const definition = readFormula(
      String(form.get("formula")),
      columns.map(({ name }) => name),
    );
    if (!definition) throw new Error(t.badFormula);
    const measure = { ...definition.measure, filters: filters.length > 0 ? filters : undefined };
    const saved = { ...definition, name: String(form.get("name")).trim(), table: table.name, measure };
    await saveMeanings(dataset.id, ({ metrics }) => {
      const at = metrics.findIndex(({ name }) => name === metric?.name);
      return { metrics: at < 0 ? [...metrics, saved] : metrics.with(at, saved) };
    });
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
      <Field label={t.formula} hint={t.formulaHint}>
        <Input
          ref={formula}
          name="formula"
          required
          spellCheck={false}
          autoComplete="off"
          className="font-mono"
          placeholder={t.formulaExample}
          defaultValue={metric && writeFormula(metric)}
        />
      </Field>
      <div className="flex flex-wrap gap-1">
        {offered.map(({ name }) => (
          <button
            key={name}
            type="button"
            className="max-w-full truncate rounded bg-sunken px-1.5 py-1 font-mono text-muted text-xs hover:text-ink"
            onClick={() => insert(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div className="flex flex-col gap-1">
        <span className="font-medium text-muted text-xs">{t.conditions}</span>
        {scope && <FilterChips scope={scope} filters={filters} onChange={setFilters} />}
      </div>
    </FormDialog>
  );
}
