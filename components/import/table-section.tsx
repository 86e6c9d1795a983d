"use client";

import { ChevronDown, RefreshCw, Trash2, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStepMenus } from "@/components/cleaning/step-menu";
import { cleaningText } from "@/components/cleaning/text";
import { useAction } from "@/components/ui/api";
import { Button, IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { Field, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { uiText } from "@/components/ui/text";
import type { Column, Table } from "@/lib/datasets/dataset";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { ColumnType } from "@/lib/engines/engine";
import type { ReadOptions } from "@/lib/ingest/recipe";
import type { Preview } from "@/lib/ingest/refresh/preview";
import { Corrections } from "./corrections";
import { FileButton } from "./file-button";
import { LeftOut } from "./left-out";
import { NextFileDialog } from "./next-file-dialog";
import { PreviewTable } from "./preview-table";
import { ReshapeCorrections } from "./reshape-fields";
import { useSender } from "./send-file";
import { changeTable, tablePath, useReview } from "./table-api";
import { TableOffers } from "./table-offers";
import { importText } from "./text";
import { UploadStatus } from "./upload-status";

const EVERY_FILE = -1;

type Props = { dataset: DatasetDetail; table: Table; editable: boolean };

export function TableSection({ dataset, table, editable }: Props): ReactNode {
  const t = { ...useText(uiText), ...useText(importText) };
  const ref = { datasetId: dataset.id, table: table.name };
  const { data: review, error } = useReview(ref, dataset.version);
  const files = review?.reading?.files ?? [];
  const [picked, setPicked] = useState<number>();
  const file = Math.min(picked ?? files.length, files.length - 1);
  const reading = editable && review?.reading ? { ...review.reading, ...review.reading.byFile[file] } : undefined;
  const action = useAction();
  const sender = useSender();
  const [draft, setDraft] = useState<Preview>();
  const [removing, setRemoving] = useState(false);

  const { columnMenu } = useText(cleaningText);
  const cleaning = useStepMenus(dataset, table);
  const menuOf = (column: Column): ReactNode =>
    dataset.owned &&
    !table.saved &&
    !column.saved &&
    cleaning.menu(<IconButton icon={ChevronDown} label={columnMenu(column.name)} className="-my-1 -mr-2" />, column);

  function correct(change: ReadOptions): void {
    const step = file === EVERY_FILE ? "/reading" : `/reading?file=${file}`;
    void action.run(() => changeTable(ref, step, "PUT", { ...reading?.options, ...change }));
  }
  function retype(column: string, type: ColumnType | undefined): void {
    const others = reading?.options.types?.filter((each) => each.column !== column) ?? [];
    correct({ types: type ? [...others, { column, type }] : others });
  }
  const actions = editable && (
    <div className="flex flex-wrap items-center gap-1">
      {reading?.undo && (
        <Button icon={Undo2} disabled={action.busy} onClick={() => action.run(() => changeTable(ref, "/undo", "POST"))}>
          {t.undoChange(reading.undo)}
        </Button>
      )}
      <FileButton
        icon={RefreshCw}
        label={t.nextFile}
        disabled={sender.progress !== undefined}
        onFile={async (file) => setDraft(await sender.send<Preview>(`${tablePath(ref)}/drafts`, file))}
      />
      {dataset.tables.length > 1 && (
        <IconButton icon={Trash2} label={t.removeTable} onClick={() => setRemoving(true)} />
      )}
    </div>
  );
  const facts = [t.rows(table.rowCount), t.columns(table.columns.length), ...files];

  return (
    <Section title={table.name} hint={<span className="wrap-anywhere">{facts.join(" · ")}</span>} actions={actions}>
      <UploadStatus sender={sender} />
      {editable && <TableOffers dataset={dataset} table={table.name} />}
      <Notice tone="error">{error?.message ?? action.error}</Notice>
      <fieldset disabled={action.busy} className="flex min-w-0 flex-col gap-3">
        <PreviewTable table={table} rows={review?.rows} reading={reading} onRetype={retype} menuOf={menuOf} />
        {!review && !error && <Loading />}
        {editable && review?.reading && (
          <LeftOut table={ref} version={dataset.version} reading={review.reading} action={action} />
        )}
        {reading && files.length > 1 && (
          <Field label={t.correctedFile} className="self-start">
            <Select value={file} onChange={(event) => setPicked(Number(event.target.value))}>
              {[...files.entries()].map(([place, name]) => (
                <option key={place} value={place}>
                  {name}
                </option>
              ))}
              <option value={EVERY_FILE}>{t.everyFile}</option>
            </Select>
          </Field>
        )}
        {reading && <ReshapeCorrections key={`${dataset.version} ${file}`} reading={reading} onCorrect={correct} />}
        {reading && (
          <Corrections
            reading={reading}
            onCorrect={correct}
            onUnstack={() => action.run(() => changeTable(ref, "/stack", "DELETE"))}
          />
        )}
      </fieldset>
      {action.busy && <Loading label={t.rereading} />}
      {cleaning.dialog}
      {draft && <NextFileDialog table={ref} first={draft} onClose={() => setDraft(undefined)} />}
      {removing && (
        <ConfirmDialog
          title={t.removeTable}
          submitLabel={t.remove}
          onSubmit={() => changeTable(ref, "", "DELETE")}
          onClose={() => setRemoving(false)}
          warning={t.removeWarning(table.name)}
        />
      )}
    </Section>
  );
}
