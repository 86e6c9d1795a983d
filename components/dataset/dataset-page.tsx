"use client";

import { MessageSquare, Pencil, Table2, Trash2 } from "lucide-react";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import { Tabs } from "radix-ui";
import { type ReactNode, useState } from "react";
import { ShareButton } from "@/components/account/share-button";
import { CleaningTab } from "@/components/cleaning/cleaning-tab";
import { ImportReview } from "@/components/import/import-review";
import { type ResourceAction, ResourceDialog } from "@/components/shell/resource-dialog";
import { shellText } from "@/components/shell/text";
import { useApi } from "@/components/ui/api";
import { buttonClass, IconButton } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Empty, Page } from "@/components/ui/page";
import { uiText } from "@/components/ui/text";
import { sumOf } from "@/lib/base/lists";
import type { DatasetDetail } from "@/lib/datasets/view";
import { MeaningsTab } from "./meanings-tab";
import { PrivacyTab } from "./privacy-tab";
import { datasetPath } from "./save-meanings";
import { datasetText } from "./text";

const TABS = { data: ImportReview, cleaning: CleaningTab, meanings: MeaningsTab, privacy: PrivacyTab };
const TAB_NAMES = ["data", "cleaning", "meanings", "privacy"] as const;

function OwnerActions({ dataset: { id, name } }: { dataset: DatasetDetail }): ReactNode {
  const t = { ...useText(uiText), ...useText(shellText) };
  const [dialog, setDialog] = useState<ResourceAction>();
  return (
    <>
      <IconButton icon={Pencil} label={t.rename} onClick={() => setDialog("rename")} />
      <IconButton icon={Trash2} label={t.delete} onClick={() => setDialog("delete")} />
      <ShareButton kind="dataset" id={id} />
      {dialog && (
        <ResourceDialog
          current
          name={name}
          resource={{ path: datasetPath(id), nameField: "name" }}
          deleteWarning={t.deleteDataset(name)}
          action={dialog}
          onClose={() => setDialog(undefined)}
        />
      )}
    </>
  );
}

export function DatasetPage({ id }: { id: string }): ReactNode {
  const t = useText(datasetText);
  const { data: dataset, error } = useApi<DatasetDetail>(datasetPath(id));
  const wanted = useSearchParams().get("tab");
  if (error) return <Empty icon={Table2} title={t.cannotOpen} hint={error.message} />;
  if (!dataset) return <Loading className="m-6" />;
  const tables = dataset.tables
    .filter(({ saved }) => !saved)
    .map((table) => ({ ...table, columns: table.columns.filter(({ saved }) => !saved) }));
  const rows = sumOf(tables, ({ rowCount }) => rowCount);
  const actions = (
    <>
      {dataset.owned && <OwnerActions dataset={dataset} />}
      <Link href={`/?dataset=${id}`} className={buttonClass("primary")}>
        <MessageSquare aria-hidden className="size-3.5" />
        {t.ask}
      </Link>
    </>
  );
  return (
    <Page
      title={dataset.name}
      hint={t.size(tables.length, rows, tables.flatMap((table) => table.columns).length)}
      actions={actions}
    >
      {!dataset.owned && <Notice>{t.readOnly}</Notice>}
      <Tabs.Root
        defaultValue={TAB_NAMES.find((name) => name === wanted) ?? "data"}
        onValueChange={(tab) => history.replaceState(null, "", `?tab=${tab}`)}
      >
        <Tabs.List className="mb-4 flex gap-1 border-b">
          {TAB_NAMES.map((name) => (
            <Tabs.Trigger
              key={name}
              value={name}
              className="-mb-px border-transparent border-b-2 px-3 py-2 font-medium text-[13px] text-muted hover:text-ink aria-selected:border-accent aria-selected:text-ink"
            >
              {t[name]}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {Object.entries(TABS).map(([name, Tab]) => (
          <Tabs.Content key={name} value={name} tabIndex={-1} className="flex flex-col gap-4 outline-none empty:hidden">
            <Tab dataset={name === "data" ? { ...dataset, tables } : dataset} />
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </Page>
  );
}
