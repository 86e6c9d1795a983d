import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";
import { useText } from "@/components/ui/locale";
import { ReportButton } from "@/components/ui/report-button";
import { partText } from "./parts/text";
import { reportItems } from "./report-items";
import type { Turn } from "./session/turns";

/** Also answers to `?report=1`, the link that the report tool offers. */
export function ChatReportButton({ title, turns }: { title: string; turns: Turn[] }): ReactNode {
  const t = useText(partText);
  const button = useRef<HTMLButtonElement>(null);
  const wanted = useSearchParams().has("report");
  useEffect(() => {
    if (!wanted) return;
    history.replaceState(null, "", location.pathname);
    button.current?.click();
  }, [wanted]);
  return (
    <ReportButton ref={button} look="quiet" small tight title={title} items={() => reportItems(turns, t.unsupported)} />
  );
}
