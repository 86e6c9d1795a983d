import { TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { datasetPath, saveMeanings } from "@/components/dataset/save-meanings";
import { type ApiError, api, refresh, useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { CellTable } from "@/components/ui/cell-table";
import { Dialog } from "@/components/ui/dialog";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { ShownFinding } from "@/lib/ingest/cleaning/view";
import type { Result } from "@/lib/results/result";
import { KeepDialog } from "./step-dialog";
import { cleaningText } from "./text";

const MOST_ROWS = 200;

export function FindingLine({ text, children }: { text: string; children: ReactNode }): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 border-t py-1.5 first:border-t-0">
      <span className="flex flex-1 basis-64 gap-2 text-[13px]">
        <TriangleAlert aria-hidden className="mt-0.5 size-3.5 shrink-0 text-warn" />
        <span className="wrap-anywhere">{text}</span>
      </span>
      <span className="ml-auto flex max-w-full flex-wrap justify-end gap-1">{children}</span>
    </li>
  );
}

function FindingRows({
  dataset,
  finding,
  onClose,
}: {
  dataset: DatasetDetail;
  finding: ShownFinding;
  onClose(): void;
}): ReactNode {
  const t = useText(cleaningText);
  const { data, error } = useSWR<Result, ApiError>(
    [dataset.id, dataset.version, finding.id],
    () => api<Result>(`${datasetPath(dataset.id)}/tools/query`, "POST", finding.show),
    { revalidateOnFocus: false, shouldRetryOnError: false },
  );
  const rows = data?.rows.slice(0, MOST_ROWS) ?? [];
  return (
    <Dialog wide title={finding.text} onClose={onClose}>
      <Notice tone="error">{error?.message}</Notice>
      {!data && !error && <Loading />}
      {data && (
        <CellTable marksBlanks label={t.showRows} columns={data.columns} rows={rows} className="max-h-[60dvh]" />
      )}
      {data && <p className="mt-2 text-muted text-xs">{t.firstRows(rows.length, data.rowCount)}</p>}
    </Dialog>
  );
}

/** Each finding with its rows and, for the owner, its fix. */
export function FindingList({
  dataset,
  findings,
  canIgnore,
}: {
  dataset: DatasetDetail;
  findings: ShownFinding[];
  canIgnore?: boolean;
}): ReactNode {
  const t = useText(cleaningText);
  const [open, setOpen] = useState<{ finding: ShownFinding; fixing: boolean }>();
  const action = useAction();
  async function ignore({ id }: ShownFinding): Promise<void> {
    await saveMeanings(dataset.id, ({ ignoredFindings }) => ({ ignoredFindings: [...ignoredFindings, id] }));
    await refresh(`${datasetPath(dataset.id)}/findings`);
  }
  const close = (): void => setOpen(undefined);
  return (
    <>
      <ul aria-label={t.findings}>
        {findings.map((finding) => (
          <FindingLine key={finding.id} text={finding.text}>
            {canIgnore && (
              <Button small look="quiet" disabled={action.busy} onClick={() => action.run(() => ignore(finding))}>
                {t.ignore}
              </Button>
            )}
            <Button small look="quiet" onClick={() => setOpen({ finding, fixing: false })}>
              {t.showRows}
            </Button>
            {dataset.owned && (
              <Button small onClick={() => setOpen({ finding, fixing: true })}>
                {finding.fixLabel}
              </Button>
            )}
          </FindingLine>
        ))}
      </ul>
      <Notice tone="error">{action.error}</Notice>
      {open?.fixing && (
        <KeepDialog
          keeping={{ table: { datasetId: dataset.id, table: open.finding.table }, add: [open.finding.fix] }}
          onClose={close}
        />
      )}
      {open && !open.fixing && <FindingRows dataset={dataset} finding={open.finding} onClose={close} />}
    </>
  );
}
