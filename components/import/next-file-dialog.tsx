"use client";

import { type ReactNode, useRef, useState } from "react";
import { chatText } from "@/components/chat/text";
import { api, useAction } from "@/components/ui/api";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import type { Preview } from "@/lib/ingest/refresh/preview";
import { BreakageList } from "./breakage-list";
import { ColumnMapping } from "./column-mapping";
import { nextFileText } from "./next-file-text";
import { NoteList } from "./note-list";
import { type Outcome, Outcomes } from "./outcomes";
import { changeTable, type TableRef, tablePath } from "./table-api";

type Props = { table: TableRef; first: Preview; onClose(): void };
type Choices = Pick<Preview, "renames"> & { overlap: { column?: string } };

/** What a new file would change, and the choice of replacing the table with it or appending it. */
export function NextFileDialog({ table, first, onClose }: Props): ReactNode {
  const t = useText(nextFileText);
  const typeNames = useText(chatText);
  const [preview, setPreview] = useState(first);
  const [picked, setPicked] = useState<Outcome>("replace");
  const updating = useAction();
  const applied = useRef(false);
  const draft = `/drafts/${first.id}`;
  const { renames, overlap } = preview;
  const choices: Choices = { renames, overlap: { column: overlap.column } };
  const outcome = picked === "overlap" && overlap.rows === 0 ? "append" : picked;
  const mode = outcome === "replace" ? "replace" : "append";
  const { brokenTiles, broken, retyped, notes } = preview[mode];

  function update(change: Partial<Choices>): void {
    void updating.run(async () => setPreview(await api(tablePath(table) + draft, "PATCH", { ...choices, ...change })));
  }
  async function apply(): Promise<void> {
    await changeTable(table, draft, "POST", {
      mode,
      renames,
      overlap: outcome === "overlap" ? choices.overlap : undefined,
    });
    applied.current = true;
  }
  function close(): void {
    // If this fails, the upload expires by itself.
    if (!applied.current) api(tablePath(table) + draft, "DELETE").catch(() => undefined);
    onClose();
  }

  return (
    <FormDialog
      wide
      title={t.nextFileTitle(first.file, table.table)}
      submitLabel={t[mode]}
      onSubmit={apply}
      onClose={close}
    >
      <fieldset disabled={updating.busy} className="flex min-w-0 flex-col gap-3">
        <ColumnMapping preview={preview} onChange={(changed) => update({ renames: changed })} />
        <Notice tone="warn">
          {retyped.length > 0 &&
            retyped.map(({ column, from, to }) => (
              <p key={column}>{t.retyped(column, typeNames[from], typeNames[to])}</p>
            ))}
        </Notice>
        <Outcomes preview={preview} chosen={outcome} onChoose={setPicked} />
        {mode === "append" && (
          <Field label={t.overlapBy} className="self-start">
            <Select
              value={overlap.column ?? ""}
              onChange={(event) => update({ overlap: { column: event.target.value || undefined } })}
            >
              {overlap.columns.map(({ name, type }) => (
                <option key={name} value={name}>
                  {type.startsWith("date") ? t.sameDates(name) : t.sameKey(name)}
                </option>
              ))}
              <option value="">{t.sameRows}</option>
            </Select>
          </Field>
        )}
      </fieldset>
      <Notice tone="warn">{outcome === "append" && overlap.rows > 0 && t.overlapWarning(overlap.rows)}</Notice>
      <Notice tone="warn">{outcome === "overlap" && overlap.lacking > 0 && t.lackingWarning(overlap.lacking)}</Notice>
      <BreakageList broken={broken} brokenTiles={brokenTiles} />
      <NoteList title={t.notes} notes={notes} />
      <Notice tone="error">{updating.error}</Notice>
    </FormDialog>
  );
}
