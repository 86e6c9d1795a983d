import Link from "next/link";
import type { ReactNode } from "react";
import { useText } from "@/components/ui/locale";
import type { DatasetDetail } from "@/lib/datasets/view";
import { useFindings } from "./cleaning-api";
import { FindingList } from "./finding-list";
import { cleaningText } from "./text";

const MOST_SHOWN = 3;

/** Before the first question. It shows nothing while it looks, nor for a clean table. */
export function FindingsOffer({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const t = useText(cleaningText);
  const { findings = [] } = useFindings(dataset.id, { version: dataset.version, now: false }).data ?? {};
  if (findings.length === 0) return null;
  return (
    <section className="rounded-lg border bg-surface px-3 py-2">
      <h3 className="font-medium text-muted text-xs">{t.findings}</h3>
      <FindingList dataset={dataset} findings={findings.slice(0, MOST_SHOWN)} />
      {findings.length > MOST_SHOWN && (
        <Link
          href={`/datasets/${dataset.id}?tab=cleaning`}
          prefetch={false}
          className="text-accent text-xs underline underline-offset-2"
        >
          {t.moreFindings(findings.length - MOST_SHOWN)}
        </Link>
      )}
    </section>
  );
}
