import { ArrowRight, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { uiText } from "@/components/ui/text";
import type { Relation } from "@/lib/datasets/meanings";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { ProposedKey } from "@/lib/meanings/keys";
import { EntryList } from "./entry-list";
import { datasetPath, saveMeanings, without } from "./save-meanings";
import { datasetText } from "./text";

function nameOf({ from, to }: Relation): string {
  return `${from.table}.${from.column} → ${to.table}.${to.column}`;
}

function Ends({ relation: { from, to } }: { relation: Relation }): ReactNode {
  const [start, end] = [from, to].map(({ table, column }) => (
    <span key={table}>
      <span className="text-muted">{table} · </span>
      <span className="font-medium">{column}</span>
    </span>
  ));
  return (
    <span className="wrap-anywhere flex flex-wrap items-center gap-x-2">
      {start}
      <ArrowRight aria-hidden className="size-3.5 text-muted" />
      {end}
    </span>
  );
}

function ColumnSelect({ dataset, name }: { dataset: DatasetDetail; name: string }): ReactNode {
  return (
    <Select name={name} required defaultValue="">
      <option value="" />
      {dataset.tables.map(({ name: table, columns }) => (
        <optgroup key={table} label={table}>
          {columns.map(({ name: column }) => (
            <option key={column} value={JSON.stringify({ table, column })}>
              {table} · {column}
            </option>
          ))}
        </optgroup>
      ))}
    </Select>
  );
}

export function Relations({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const t = { ...useText(uiText), ...useText(datasetText) };
  const [adding, setAdding] = useState(false);
  const { run, busy, error } = useAction();
  const { id, owned, version, meanings } = dataset;
  // The query string only makes the page ask again when the answer may have changed.
  const keys = useApi<{ proposed: ProposedKey[] }>(
    owned ? `${datasetPath(id)}/relations?after=${version}-${meanings.relations.length}` : null,
  );
  const add = ({ from, to }: Relation): Promise<void> =>
    saveMeanings(id, ({ relations }) => ({ relations: [...relations, { from, to }] }));
  const addPicked = (form: FormData): Promise<void> =>
    add({ from: JSON.parse(String(form.get("from"))), to: JSON.parse(String(form.get("to"))) });
  const addButton = owned && (
    <Button small icon={Plus} onClick={() => setAdding(true)}>
      {t.addRelation}
    </Button>
  );
  return (
    <Section title={t.relations} hint={t.relationsHint} actions={addButton}>
      <EntryList
        editable={owned}
        empty={keys.isLoading || keys.data?.proposed.length ? undefined : t.noRelations}
        entries={meanings.relations.map((relation) => ({
          name: nameOf(relation),
          content: <Ends relation={relation} />,
          remove: () => saveMeanings(id, ({ relations }) => ({ relations: without(relations, relation) })),
        }))}
      />
      {keys.isLoading && <Loading label={t.lookingForKeys} />}
      {keys.data?.proposed.map((key) => (
        <div
          key={nameOf(key)}
          className="flex flex-wrap items-center gap-x-3 gap-y-1 rounded-lg bg-accent-soft py-1.5 pr-1.5 pl-3 text-[13px]"
        >
          <Ends relation={key} />
          <span className="flex-1 basis-40 text-muted text-xs">{t.likelyKey(key.overlap)}</span>
          <Button small look="primary" disabled={busy} onClick={() => run(() => add(key))}>
            {t.confirm}
          </Button>
        </div>
      ))}
      <Notice tone="error">{error ?? keys.error?.message}</Notice>
      {adding && (
        <FormDialog title={t.addRelation} submitLabel={t.add} onSubmit={addPicked} onClose={() => setAdding(false)}>
          <Field label={t.relationFrom}>
            <ColumnSelect dataset={dataset} name="from" />
          </Field>
          <Field label={t.relationTo} hint={t.relationToHint}>
            <ColumnSelect dataset={dataset} name="to" />
          </Field>
        </FormDialog>
      )}
    </Section>
  );
}
