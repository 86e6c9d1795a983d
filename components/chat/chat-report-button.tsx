import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";
import { type Exporter, ReportButton } from "@/components/report/report-button";

/** Also answers to `?report=1`, the link that the report tool offers. */
export function ChatReportButton({ chatId, title }: { chatId: string; title: string }): ReactNode {
  const exporter = useRef<Exporter>(null);
  const wanted = useSearchParams().has("report");
  useEffect(() => {
    if (!wanted) return;
    history.replaceState(null, "", location.pathname);
    exporter.current?.send("html");
  }, [wanted]);
  return <ReportButton ref={exporter} look="quiet" small tight title={title} path={`/api/chats/${chatId}`} />;
}
