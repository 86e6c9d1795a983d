import { ShieldCheck } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useApi } from "@/components/ui/api";
import { useText } from "@/components/ui/locale";
import type { DatasetDetail } from "@/lib/datasets/view";
import { chatText } from "./text";

/** Says who will answer, and what they will be shown of this dataset. */
export function ModelLine({ dataset }: { dataset?: DatasetDetail }): ReactNode {
  const t = useText(chatText);
  const current = useApi<{ provider: string; model?: string }>("/api/model").data;

  function sentence(): ReactNode {
    if (!current || !dataset) return null;
    if (current.provider === "builtin") {
      return (
        <>
          {t.noModel}{" "}
          <Link href="/settings/model" prefetch={false} className="underline underline-offset-2 hover:text-ink">
            {t.connectModel}
          </Link>
        </>
      );
    }
    const model = current.model ?? current.provider;
    const { shareResults, sharedLabels } = dataset.meanings;
    if (shareResults) return t.seesResults(model);
    const labelled = sharedLabels.map(({ column }) => column);
    return labelled.length > 0 ? t.seesLabels(model, labelled) : t.seesSchema(model);
  }

  const words = sentence();
  return (
    <p className="wrap-anywhere mt-1.5 min-h-4 text-center text-[11px] text-muted">
      {words && <ShieldCheck aria-hidden className="mr-1 inline size-3 align-[-2px]" />}
      {words}
    </p>
  );
}
