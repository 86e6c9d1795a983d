import { Pencil, Plus, SquareFunction } from "lucide-react";
import { type ReactNode, useState } from "react";
import { BreakageList } from "@/components/import/breakage-list";
import { FormulaField } from "@/components/result/edit/formula-field";
import { useOutline } from "@/components/result/edit/use-outline";
import { api, useApi } from "@/components/ui/api";
import { Button, IconButton } from "@/components/ui/button";
import { FormDialog, NameDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { type TextCatalogue, useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { uiText } from "@/components/ui/text";
import type { SavedColumn } from "@/lib/datasets/meanings";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { Breakage } from "@/lib/ingest/refresh/breakage";
import type { Saved } from "@/lib/saved/rename";
import { EntryList } from "./entry-list";
import type { TableProps } from "./meanings-tab";
import { datasetPath, saveMeanings, showDataset } from "./save-meanings";

const savedText = {
  columns: { en: "Saved columns", zh: "计算列" },
  columnsHint: {
    en: "A formula that works as a column of the table, in next month's file too.",
    zh: "用公式定义的列，可像表中原有的列一样使用，换了新文件也照样生效。",
  },
  addColumn: { en: "Add a column", zh: "添加计算列" },
  editColumn: (name: string) => ({ en: `Edit the formula of ${name}`, zh: `编辑 ${name} 的公式` }),
  formulaHint: {
    en: "For each row, such as Sales - Cost, or case when Age < 30 then 'Young' else 'Older' end.",
    zh: "逐行计算，例如 销售额 - 成本，或 case when 年龄 < 30 then '青年' else '其他' end。",
  },
  tables: { en: "Saved tables", zh: "已保存的表" },
  tablesHint: {
    en: "Choose “Save as table” under any result to ask further questions of it. It follows the data.",
    zh: "在任一结果下方选择“另存为表”，即可对它继续提问。它会随数据更新。",
  },
  renameIt: (name: string) => ({ en: `Rename ${name}`, zh: `重命名 ${name}` }),
  deleteIt: (name: string) => ({ en: `Delete ${name}?`, zh: `删除 ${name}？` }),
  unusable: (problem: string) => ({ en: `Can't be computed now. ${problem}`, zh: `目前无法计算。${problem}` }),
} satisfies TextCatalogue;

type Open = { saved: Saved; to: "rename" | "delete" };

function pathOf({ id }: DatasetDetail, saved: Saved): string {
  return `${datasetPath(id)}/saved?${new URLSearchParams(saved)}`;
}

function SavedDialog({ dataset, saved, to, onClose }: Open & { dataset: DatasetDetail; onClose(): void }): ReactNode {
  const t = { ...useText(uiText), ...useText(savedText) };
  const [name, path] = [saved.column ?? saved.table, pathOf(dataset, saved)];
  const { data, error, isValidating } = useApi<Breakage>(to === "delete" ? path : null);
  if (to === "rename") {
    const rename = async (name: string): Promise<void> => showDataset(await api(path, "PATCH", { name }));
    return <NameDialog title={t.renameIt(name)} name={name} onSave={rename} onClose={onClose} />;
  }
  const shown = isValidating ? undefined : data;
  // Only what has been shown to break may be broken.
  const remove = async (): Promise<void> => showDataset(await api(`${path}&force=${Boolean(shown)}`, "DELETE"));
  return (
    <FormDialog danger title={t.deleteIt(name)} submitLabel={t.delete} onSubmit={remove} onClose={onClose}>
      {shown ? <BreakageList {...shown} /> : error ? <Notice tone="error">{error.message}</Notice> : <Loading />}
    </FormDialog>
  );
}

type SavedListProps = { dataset: DatasetDetail; items: { saved: Saved; detail: ReactNode; actions?: ReactNode }[] };

function SavedList({ dataset, items }: SavedListProps): ReactNode {
  const t = useText(savedText);
  const [open, setOpen] = useState<Open>();
  const entries = items.map(({ saved, detail, actions }) => {
    const name = saved.column ?? saved.table;
    const failure = dataset.unusable?.find(({ table, column }) => table === saved.table && column === saved.column);
    return {
      name,
      content: (
        <>
          <span className="block font-medium">{name}</span>
          <span className="line-clamp-3 text-muted text-xs">{detail}</span>
          {failure && <Notice tone="warn">{t.unusable(failure.problem)}</Notice>}
        </>
      ),
      actions: (
        <>
          {actions}
          <IconButton icon={Pencil} label={t.renameIt(name)} onClick={() => setOpen({ saved, to: "rename" })} />
        </>
      ),
      remove: async () => setOpen({ saved, to: "delete" }),
    };
  });
  return (
    <>
      <EntryList entries={entries} editable={dataset.owned} />
      {open && <SavedDialog dataset={dataset} {...open} onClose={() => setOpen(undefined)} />}
    </>
  );
}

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
    return saveMeanings(dataset.id, ({ columns }) => {
      const at = columns.findIndex((one) => one.table === table.name && one.name === column?.name);
      return { columns: at < 0 ? [...columns, saved] : columns.with(at, saved) };
    });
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

export function SavedTables({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const t = useText(savedText);
  const items = dataset.meanings.tables.map(({ name }) => ({
    saved: { table: name },
    detail: dataset.tables
      .find((table) => table.saved && table.name === name)
      ?.columns.map((column) => column.name)
      .join(", "),
  }));
  return (
    <Section title={t.tables} hint={t.tablesHint}>
      <SavedList dataset={dataset} items={items} />
    </Section>
  );
}
