import type { ReactNode } from "react";
import { useText } from "@/components/ui/locale";
import { Section } from "@/components/ui/page";
import type { DatasetDetail } from "@/lib/datasets/view";
import { SavedList } from "./saved-list";
import { savedText } from "./saved-text";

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
