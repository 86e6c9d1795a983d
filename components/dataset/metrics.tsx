import { Pencil, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { useLocale, useText } from "@/components/ui/locale";
import { Section } from "@/components/ui/page";
import type { Metric } from "@/lib/datasets/meanings";
import { formulaOf } from "@/lib/plan/measure-formula";
import { readFilters } from "@/lib/plan/reading";
import { EntryList } from "./entry-list";
import type { TableProps } from "./meanings-tab";
import { MetricDialog } from "./metric-dialog";
import { saveMeanings, without } from "./save-meanings";
import { datasetText } from "./text";

export function Metrics({ dataset, table }: TableProps): ReactNode {
  const t = useText(datasetText);
  const [editing, setEditing] = useState<{ metric?: Metric }>();
  const locale = useLocale();
  const entries = dataset.meanings.metrics
    .filter((metric) => metric.table === table.name)
    .map((metric) => ({
      name: metric.name,
      content: (
        <>
          <span className="block font-medium">{metric.name}</span>
          <code className="text-muted text-xs">{formulaOf(metric.measure, metric.calculated)}</code>
          {metric.measure.filters && (
            <span className="block text-muted text-xs">
              {readFilters(metric.measure.filters, table.columns)[locale]}
            </span>
          )}
        </>
      ),
      actions: <IconButton icon={Pencil} label={t.editMetric(metric.name)} onClick={() => setEditing({ metric })} />,
      remove: () => saveMeanings(dataset.id, ({ metrics }) => ({ metrics: without(metrics, metric) })),
    }));
  const addButton = dataset.owned && (
    <Button small icon={Plus} onClick={() => setEditing({})}>
      {t.addMetric}
    </Button>
  );
  return (
    <Section title={t.metrics} hint={t.metricsHint} actions={addButton}>
      <EntryList entries={entries} editable={dataset.owned} />
      {editing && (
        <MetricDialog dataset={dataset} table={table} metric={editing.metric} onClose={() => setEditing(undefined)} />
      )}
    </Section>
  );
}
