import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";
import { ReportButton } from "@/components/report/report-button";
import type { ReportItem } from "@/components/report/report-html";
import { useText } from "@/components/ui/locale";
import { partText } from "./parts/text";
import { reportItems } from "./report-items";
import type { ChatSession } from "./session/session";
import type { Turn } from "./session/turns";

type ChatReportButtonProps = { title: string; session: ChatSession; turns: Turn[] };

/** Also answers to `?report=1`, the link that the report tool offers. */
export function ChatReportButton({ title, session, turns }: ChatReportButtonProps): ReactNode {
  const t = useText(partText);
  const button = useRef<HTMLButtonElement>(null);
  const wanted = useSearchParams().has("report");
  useEffect(() => {
    if (!wanted) return;
    history.replaceState(null, "", location.pathname);
    button.current?.click();
  }, [wanted]);
  const items = async (): Promise<ReportItem[]> =>
    reportItems([...(await session.earlierTurns(0)), ...turns], t.unsupported);
  return <ReportButton ref={button} look="quiet" small tight title={title} items={items} />;
}
