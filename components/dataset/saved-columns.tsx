import { Plus, SquareFunction } from "lucide-react";
import { type ReactNode, useState } from "react";
import { FormulaField } from "@/components/result/edit/formula-field";
import { useOutline } from "@/components/result/edit/use-outline";
import { Button, IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Section } from "@/components/ui/page";
import { uiText } from "@/components/ui/text";
import { replacedOrAdded } from "@/lib/base/lists";
import type { SavedColumn } from "@/lib/datasets/meanings";
import type { TableProps } from "./meanings-tab";
import { saveMeanings } from "./save-meanings";
import { SavedList } from "./saved-list";
import { savedText } from "./saved-text";

function ColumnDialog({
  dataset,
  table,
  column,
  onClose,
}: TableProps & { column?: SavedColumn; onClose(): void }): ReactNode {
  const t = { ...useText(uiText), ...useText(savedText) };
  const [written, setWritten] = useState({ formula: column?.formula ?? "", format: column?.format });
  const scope = useOutline(dataset.id, { table: table.name }, dataset.meanings).data?.reach;
  function save(form: FormData): Promise<void> {
    const saved = { table: table.name, name: column?.name ?? String(form.get("name")), ...written };
    return saveMeanings(dataset.id, ({ columns }) => ({
      columns: replacedOrAdded(columns, saved, (one) => one.table === table.name && one.name === column?.name),
    }));
  }
  return (
    <FormDialog
      title={column ? t.editColumn(column.name) : t.addColumn}
      submitLabel={t.save}
      onSubmit={save}
      onClose={onClose}
    >
      {!column && (
        <Field label={t.name}>
          <Input name="name" required maxLength={100} />
        </Field>
      )}
      {scope && (
        <FormulaField
          scope={scope}
          hint={t.formulaHint}
          value={written}
          onChange={(change) => setWritten({ ...written, ...change })}
        />
      )}
    </FormDialog>
  );
}

export function SavedColumns({ dataset, table }: TableProps): ReactNode {
  const t = useText(savedText);
  const [editing, setEditing] = useState<{ column?: SavedColumn }>();
  const items = dataset.meanings.columns
    .filter((column) => column.table === table.name)
    .map((column) => ({
      saved: { table: table.name, column: column.name },
      detail: <code>{column.formula}</code>,
      actions: (
        <IconButton icon={SquareFunction} label={t.editColumn(column.name)} onClick={() => setEditing({ column })} />
      ),
    }));
  const addButton = dataset.owned && (
    <Button small icon={Plus} onClick={() => setEditing({})}>
      {t.addColumn}
    </Button>
  );
  return (
    <Section title={t.columns} hint={t.columnsHint} actions={addButton}>
      <SavedList dataset={dataset} items={items} />
      {editing && <ColumnDialog dataset={dataset} table={table} {...editing} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}
