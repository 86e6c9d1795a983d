import { type ReactNode, useState } from "react";
import { useAction } from "@/components/ui/api";
import { Checkbox } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import type { Meanings } from "@/lib/datasets/meanings";
import type { DatasetDetail } from "@/lib/datasets/view";
import { saveMeanings, without } from "./save-meanings";
import { datasetText } from "./text";

const LABELS_SHOWN = 4;

type SwitchProps = {
  dataset: DatasetDetail;
  label: string;
  hint: string;
  on: boolean;
  change(on: boolean, stored: Meanings): Partial<Meanings>;
};

/** Moves at once, and moves back with the reason if the change is not stored. */
function Switch({ dataset, label, hint, on, change }: SwitchProps): ReactNode {
  const [wanted, setWanted] = useState(on);
  const { run, busy, error } = useAction();
  function flip(next: boolean): void {
    setWanted(next);
    void run(() => saveMeanings(dataset.id, (stored) => change(next, stored)));
  }
  return (
    <div className="wrap-anywhere flex min-w-0 flex-col gap-1">
      <Checkbox
        role="switch"
        label={label}
        hint={hint}
        checked={busy ? wanted : on}
        disabled={!dataset.owned}
        onChange={(event) => flip(event.target.checked)}
      />
      <Notice tone="error">{error}</Notice>
    </div>
  );
}

export function PrivacyTab({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const t = useText(datasetText);
  const { tables, meanings } = dataset;
  const labelled = tables.flatMap((table) =>
    table.columns
      .map(({ name, type, profile }) => ({
        ref: { table: table.name, column: name },
        listable: type === "text" && (profile.complete || profile.sampled) && profile.values.length > 0,
        on: meanings.sharedLabels.some((shared) => shared.table === table.name && shared.column === name),
        labels: profile.values.map(({ value }) => String(value).slice(0, 40)),
      }))
      .filter(({ listable, on }) => listable || on),
  );
  return (
    <>
      <Notice>{t.privacyHint}</Notice>
      <Section title={t.shareLabels} hint={t.shareLabelsHint}>
        <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
          {labelled.map(({ ref, on, labels }) => (
            <Switch
              key={JSON.stringify(ref)}
              dataset={dataset}
              label={tables.length > 1 ? `${ref.table} · ${ref.column}` : ref.column}
              hint={t.labels(labels.slice(0, LABELS_SHOWN), labels.length)}
              on={on}
              change={(next, { sharedLabels }) => ({
                sharedLabels: [...without(sharedLabels, ref), ...(next ? [ref] : [])],
              })}
            />
          ))}
        </div>
        {labelled.length === 0 && <p className="text-[13px] text-muted">{t.noLabels}</p>}
      </Section>
      <Section title={t.shareResults}>
        <Switch
          dataset={dataset}
          label={t.shareResultsLabel}
          hint={t.shareResultsHint}
          on={meanings.shareResults}
          change={(shareResults) => ({ shareResults })}
        />
      </Section>
    </>
  );
}
