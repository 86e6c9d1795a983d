import { BadgeCheck } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/ui/api";
import { useText } from "@/components/ui/locale";
import { Section } from "@/components/ui/page";
import type { DatasetDetail } from "@/lib/datasets/view";
import { EntryList } from "./entry-list";
import { datasetPath, showDataset } from "./save-meanings";
import { datasetText } from "./text";

export function VerifiedQuestions({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const t = useText(datasetText);
  const entries = dataset.meanings.verified.map(({ question }) => ({
    name: question,
    content: (
      <span className="flex items-center gap-2">
        <BadgeCheck aria-hidden className="size-3.5 shrink-0 text-good" />
        {question}
      </span>
    ),
    remove: async () =>
      showDataset(await api(`${datasetPath(dataset.id)}/verified?${new URLSearchParams({ question })}`, "DELETE")),
  }));
  return (
    <Section title={t.verified} hint={t.verifiedHint}>
      <EntryList entries={entries} editable={dataset.owned} />
    </Section>
  );
}
