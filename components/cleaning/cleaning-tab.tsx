import { type ReactNode, useState } from "react";
import { datasetPath, saveMeanings } from "@/components/dataset/save-meanings";
import { refresh, useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import type { DatasetDetail } from "@/lib/datasets/view";
import { useFindings } from "./cleaning-api";
import { FindingList } from "./finding-list";
import { KeptSteps } from "./kept-steps";
import { cleaningText } from "./text";

function Findings({ dataset, table }: { dataset: DatasetDetail; table: string }): ReactNode {
  const t = useText(cleaningText);
  const { id, version, owned, meanings } = dataset;
  const [asked, setAsked] = useState(dataset.engine === "duckdb");
  const { data, error, isLoading } = useFindings(id, asked ? { table, version, now: true } : undefined);
  const action = useAction();
  async function heedAll(): Promise<void> {
    await saveMeanings(id, () => ({ ignoredFindings: [] }));
    await refresh(`${datasetPath(id)}/findings`);
  }
  const ignored = owned ? meanings.ignoredFindings.length : 0;
  const actions = asked ? (
    ignored > 0 && (
      <Button small look="quiet" onClick={() => action.run(heedAll)}>
        {t.heedAgain(ignored)}
      </Button>
    )
  ) : (
    <Button onClick={() => setAsked(true)}>{t.look}</Button>
  );
  return (
    <Section title={t.findings} hint={asked ? undefined : t.lookHint} actions={actions}>
      {isLoading && <Loading label={t.looking} />}
      <Notice tone="error">{error?.message ?? action.error}</Notice>
      <Notice tone="good">{data?.findings.length === 0 && t.noFindings}</Notice>
      {data?.findings[0] && <FindingList dataset={dataset} findings={data.findings} canIgnore={owned} />}
    </Section>
  );
}

export function CleaningTab({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const t = useText(cleaningText);
  const [chosen, setChosen] = useState<string>();
  const tables = dataset.tables.filter(({ saved }) => !saved);
  const table = tables.find(({ name }) => name === chosen) ?? tables[0];
  if (!table) return null;
  return (
    <>
      {tables.length > 1 && (
        <Select
          aria-label={t.table}
          className="self-start"
          value={table.name}
          onChange={({ target }) => setChosen(target.value)}
        >
          {tables.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      )}
      <div key={table.name} className="flex flex-col gap-4">
        <Findings dataset={dataset} table={table.name} />
        {dataset.owned && <KeptSteps dataset={dataset} table={table} />}
      </div>
    </>
  );
}
