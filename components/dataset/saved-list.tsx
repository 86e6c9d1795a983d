import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { BreakageList } from "@/components/import/breakage-list";
import { api, useApi } from "@/components/ui/api";
import { IconButton } from "@/components/ui/button";
import { FormDialog, NameDialog } from "@/components/ui/dialog";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { uiText } from "@/components/ui/text";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { Breakage } from "@/lib/ingest/refresh/breakage";
import type { Saved } from "@/lib/saved/rename";
import { EntryList } from "./entry-list";
import { datasetPath, showDataset } from "./save-meanings";
import { savedText } from "./saved-text";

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

/** Saved columns or tables, which their owner can rename and delete. */
export function SavedList({ dataset, items }: SavedListProps): ReactNode {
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
