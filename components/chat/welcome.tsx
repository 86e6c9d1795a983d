import { ArrowRight, Upload } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useContext } from "react";
import { PickFile } from "@/components/shell/shell-context";
import { useApi } from "@/components/ui/api";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { useModule } from "@/components/ui/use-module";
import { unique } from "@/lib/base/lists";
import { SAMPLE_IDS } from "@/lib/datasets/samples";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { Question } from "./composer/composer";
import { chatText } from "./text";

const MOST_NOTES = 3;
const MOST_COLUMNS = 12;

const loadOffer = (): Promise<typeof import("@/components/import/table-offers")> =>
  import("@/components/import/table-offers");

const loadFindings = (): Promise<typeof import("@/components/cleaning/findings-offer")> =>
  import("@/components/cleaning/findings-offer");

export function Welcome({ dataset, onAsk }: { dataset: DatasetDetail; onAsk(question: Question): void }): ReactNode {
  const t = useText(chatText);
  const starters = useApi<{ questions: string[] }>(`/api/datasets/${dataset.id}/suggestions`).data?.questions;
  const { tables, notes } = dataset;
  const sample = SAMPLE_IDS.includes(dataset.id);
  const columns = tables.flatMap((table) => table.columns.map(({ name }) => name));
  const size =
    tables.length === 1 ? t.rows(tables[0]?.rowCount ?? 0, dataset.engine !== "duckdb") : t.tableCount(tables.length);
  const datasetLink = (label: string): ReactNode => (
    <Link href={`/datasets/${dataset.id}`} prefetch={false} className="text-accent underline underline-offset-2">
      {label}
    </Link>
  );

  return (
    <div data-pane className="relative flex h-full overflow-y-auto">
      <div className="m-auto flex w-full max-w-2xl flex-col gap-6 px-3 py-6 sm:px-6">
        <div className="flex flex-col gap-1.5">
          <h2 className="wrap-anywhere font-semibold text-2xl tracking-tight">{t.askAbout(dataset.name)}</h2>
          <p className="text-[13px] text-muted">
            {size} · {t.columnCount(columns.length)} · {datasetLink(t.preview)}
          </p>
          <ul className="mt-1 flex flex-wrap gap-1 text-muted text-xs lg:hidden">
            {unique(columns)
              .slice(0, MOST_COLUMNS)
              .map((name) => (
                <li key={name} className="truncate rounded bg-sunken px-1.5 py-0.5">
                  {name}
                </li>
              ))}
            {columns.length > MOST_COLUMNS && <li className="py-0.5">+{columns.length - MOST_COLUMNS}</li>}
          </ul>
        </div>
        {notes.length > 0 && (
          <Notice>
            <p className="font-medium text-ink">{t.importNotes(notes.length)}</p>
            <ul className="my-1 list-disc pl-4">
              {notes.slice(0, MOST_NOTES).map(({ message }) => (
                <li key={message}>{message}</li>
              ))}
            </ul>
            {datasetLink(t.review)}
          </Notice>
        )}
        {dataset.owned && dataset.engine === "duckdb" && !sample && <Offers dataset={dataset} />}
        {dataset.engine === "duckdb" && !sample && <Findings dataset={dataset} />}
        <section
          aria-label={t.starters}
          className="grid min-h-40 auto-rows-fr grid-rows-[auto] content-start gap-2 sm:grid-cols-2"
        >
          {Boolean(starters?.length) && <h3 className="col-span-full font-medium text-muted text-xs">{t.starters}</h3>}
          {starters?.map((text) => (
            <button
              key={text}
              type="button"
              onClick={() => onAsk({ text, suggested: true })}
              className="group flex items-center justify-between gap-2 rounded-lg border bg-surface px-3 py-2.5 text-left text-[13px] shadow-xs transition-colors hover:border-accent"
            >
              <span className="wrap-anywhere">{text}</span>
              <ArrowRight aria-hidden className="size-3.5 shrink-0 text-muted group-hover:text-accent" />
            </button>
          ))}
        </section>
        {sample && <UploadOffer />}
      </div>
    </div>
  );
}

/** A sheet with a column for each month answers little until it is reshaped, so the offer comes before any question. */
function Offers({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const DatasetOffers = useModule(loadOffer)?.DatasetOffers;
  return DatasetOffers && <DatasetOffers dataset={dataset} />;
}

function Findings({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const FindingsOffer = useModule(loadFindings)?.FindingsOffer;
  return FindingsOffer && <FindingsOffer dataset={dataset} />;
}

function UploadOffer(): ReactNode {
  const t = useText(chatText);
  const pickFile = useContext(PickFile);
  return (
    <button
      type="button"
      onClick={pickFile}
      className="flex items-center gap-3 rounded-lg border border-muted/40 border-dashed px-3 py-2.5 text-left text-[13px] transition-colors hover:border-accent"
    >
      <span className="rounded-md bg-accent-soft p-2 text-accent">
        <Upload aria-hidden className="size-4" />
      </span>
      <span>
        <span className="block font-medium">{t.ownData}</span>
        <span className="text-muted">{t.ownDataHint}</span>
      </span>
    </button>
  );
}
