import { Check, Table2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, refresh, useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { type TextCatalogue, useText } from "@/components/ui/locale";
import { uiText } from "@/components/ui/text";
import type { Dataset } from "@/lib/datasets/view";
import type { Result } from "@/lib/results/result";

const saveText = {
  saveAs: { en: "Save as table", zh: "另存为表" },
  savedAs: (name: string) => ({ en: `Saved as ${name}`, zh: `已存为 ${name}` }),
  hint: {
    en: "Ask questions of it by this name, which a model is told too. Its rows follow the data.",
    zh: "之后可按这个名称对它提问，名称也会提供给模型。表中的行会随数据更新。",
  },
} satisfies TextCatalogue;

export function SaveAsTable({ result: { id, datasetId } }: { result: Result }): ReactNode {
  const t = { ...useText(uiText), ...useText(saveText) };
  const [open, setOpen] = useState(false);
  const [saved, setSaved] = useState<string>();
  const datasets = useApi<{ datasets: Dataset[] }>("/api/datasets", { revalidateIfStale: false }).data?.datasets;
  if (!datasets?.some((dataset) => dataset.id === datasetId && dataset.owned)) return null;
  async function save(form: FormData): Promise<void> {
    const name = String(form.get("name")).trim();
    await api(`/api/results/${id}/save`, "POST", { name });
    setSaved(name);
    await refresh(`/api/datasets/${datasetId}`);
  }
  return (
    <>
      <Button small look="quiet" icon={saved ? Check : Table2} onClick={() => setOpen(true)}>
        <span className="@max-xl:sr-only max-w-40 truncate">{saved ? t.savedAs(saved) : t.saveAs}</span>
      </Button>
      {open && (
        <FormDialog title={t.saveAs} submitLabel={t.save} onSubmit={save} onClose={() => setOpen(false)}>
          <Field label={t.name} hint={t.hint}>
            <Input name="name" required maxLength={100} />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
