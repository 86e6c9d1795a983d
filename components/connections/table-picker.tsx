import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, refresh, useApi } from "@/components/ui/api";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, Field, Input } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { useDebounced } from "@/components/ui/use-debounced";
import type { ConnectionView } from "@/lib/connections/repository";
import type { TableList } from "@/lib/ingest/warehouse/tables";
import { connectionText } from "./text";

type Props = { connectionId: string; dataset?: ConnectionView["datasets"][number]; onClose(): void };

const keyOf = (path: string[]): string => JSON.stringify(path);

export function TablePicker({ connectionId, dataset, onClose }: Props): ReactNode {
  const t = useText(connectionText);
  const router = useRouter();
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState(dataset?.paths ?? []);
  const query = encodeURIComponent(useDebounced(search, 300));
  const { data, error, isLoading } = useApi<TableList>(`/api/connections/${connectionId}/tables?q=${query}`);
  const among = (paths: string[][], path: string[]): boolean => paths.some((one) => keyOf(one) === keyOf(path));
  // What is chosen stays in sight while searching, and after it was dropped from the database.
  const listed = [...chosen.filter((path) => !among(data?.tables ?? [], path)), ...(data?.tables ?? [])];

  function toggle(path: string[], on: boolean): void {
    setChosen(on ? [...chosen, path] : chosen.filter((one) => keyOf(one) !== keyOf(path)));
  }

  async function save(form: FormData): Promise<void> {
    if (chosen.length === 0) throw new Error(t.pickOne);
    const body = { name: form.get("name") || undefined, tables: chosen, datasetId: dataset?.id };
    const { id } = await api<{ id: string }>(`/api/connections/${connectionId}/datasets`, "POST", body);
    await refresh("/api/datasets");
    router.push(`/?dataset=${id}`);
  }

  return (
    <FormDialog title={t.chooseTables} submitLabel={t.open(chosen.length)} onSubmit={save} onClose={onClose}>
      <Input
        type="search"
        aria-label={t.search}
        placeholder={t.search}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <div className="flex h-64 flex-col gap-2 overflow-y-auto rounded-md border p-2">
        {listed.map((path) => (
          <Checkbox
            key={keyOf(path)}
            className="wrap-anywhere"
            label={path.join(".")}
            checked={among(chosen, path)}
            onChange={({ target }) => toggle(path, target.checked)}
          />
        ))}
        {isLoading && <Loading />}
        <Notice tone="error">{error?.message}</Notice>
        <Notice>{data?.tables.length === 0 && t.noTables}</Notice>
        <Notice>{data?.more && t.more}</Notice>
      </div>
      <Field label={t.datasetName}>
        <Input name="name" defaultValue={dataset?.name} />
      </Field>
    </FormDialog>
  );
}
