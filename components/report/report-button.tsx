import { FileDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useLocale, useText } from "@/components/ui/locale";
import type { ReportItem } from "./report-html";
import { reportText } from "./text";

type ReportButtonProps = Pick<ComponentProps<typeof Button>, "look" | "small" | "ref"> & {
  title: string;
  items(): ReportItem[] | Promise<ReportItem[]>;
  /** Leaves only the icon on a phone. */
  tight?: boolean;
};

export function ReportButton({ title, items, tight, ...button }: ReportButtonProps): ReactNode {
  const t = useText(reportText);
  const locale = useLocale();
  const { run, busy, error } = useAction();
  async function download(): Promise<void> {
    const { downloadReport } = await import("./download-report");
    await downloadReport({ title, locale, items: await items() });
  }
  return (
    <>
      {error && (
        <span role="alert" title={error} className="truncate text-danger text-xs">
          {error}
        </span>
      )}
      <Button {...button} icon={FileDown} busy={busy} onClick={() => run(download)}>
        <span className={tight ? "max-sm:sr-only" : undefined}>{t.exportReport}</span>
      </Button>
    </>
  );
}
