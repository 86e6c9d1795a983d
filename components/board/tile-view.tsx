import clsx from "clsx";
import { FilterX, MessageSquareText, Pencil, ShieldCheck, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { MoreDrills } from "@/components/result/drill-menu";
import { ResultCard } from "@/components/result/result-card";
import { api, useAction, useApi } from "@/components/ui/api";
import { FormDialog, NameDialog } from "@/components/ui/dialog";
import { Field, TextArea } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { uiText } from "@/components/ui/text";
import { type BoardView, type FilterChange, isFigureTile, type ResultTile, type TileOutcome } from "@/lib/boards/board";
import { ownNotes, type SharedNotes } from "@/lib/present/shared-notes";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";
import { NoteMarks } from "./board-notes";
import { FigureTile } from "./figure-tile";
import { FilterByClick } from "./filter-by-click";
import { MendTile } from "./mend-tile";
import { boardText } from "./text";
import { type Arranging, TileFrame } from "./tile-frame";
import { TilePanel } from "./tile-panel";

const BANNER = "mx-4 mb-1.5 flex gap-1.5 rounded px-2 py-1 text-xs";

type TileViewProps = {
  tile: ResultTile;
  board: BoardView;
  arranging?: Arranging;
  shared: SharedNotes;
  onNotes(tile: string, notes?: string[]): void;
  onFilter(change: FilterChange): void;
};

export function TileView({ tile, board, arranging, shared, onNotes, onFilter }: TileViewProps): ReactNode {
  const t = { ...useText(uiText), ...useText(boardText) };
  const { id, title, takeaway, call: ownCall } = tile;
  const { data, error, isLoading, isValidating, mutate } = useApi<TileOutcome>(
    `/api/boards/${board.id}/tiles/${id}?revision=${tile.revision}`,
    { keepPreviousData: true },
  );
  const drilling = useAction();
  // What is open under the tile: its own calculation, to edit, or a drill-down. A calculation may give no result.
  const [panel, setPanel] = useState<{ result?: Result; editing: boolean }>();
  const [dialog, setDialog] = useState<"rename" | "takeaway">();
  const failure = error ?? data?.failure;
  const outcome = error ? undefined : data;

  const notes = useMemo(
    () => outcome?.result && [...outcome.notes, ...outcome.result.notes].map(({ message }) => message),
    [outcome],
  );
  useEffect(() => onNotes(id, notes), [onNotes, id, notes]);
  const { own, marks } = ownNotes(notes ?? [], shared);
  // As one text, so that the chart is not drawn again whenever another tile loads.
  const ownText = own.join("\n");
  const result = useMemo(() => {
    const whole = outcome?.result;
    const words = takeaway && { summary: takeaway, points: undefined };
    return whole && { ...whole, ...words, notes: whole.notes.filter(({ message }) => ownText.includes(message)) };
  }, [outcome, takeaway, ownText]);

  const change = async (body: object): Promise<void> => arranging?.change("PATCH", body);
  const runCall = ({ tool, args }: ToolCall): Promise<Result> =>
    api<Result>(`/api/datasets/${tile.datasetId}/tools/${tool}`, "POST", args);
  async function runInPanel(call: ToolCall, editing = false): Promise<void> {
    const computed = await runCall(call);
    if (editing) await change({ call });
    setPanel({ result: computed, editing });
  }
  async function edit(call = ownCall): Promise<void> {
    if (call) setPanel({ result: await runCall(call).catch(() => undefined), editing: true });
  }
  const entries = [
    { icon: SlidersHorizontal, label: t.edit, select: () => edit() },
    { icon: MessageSquareText, label: takeaway ? t.editTakeaway : t.addTakeaway, select: () => setDialog("takeaway") },
    { icon: Pencil, label: t.rename, select: () => setDialog("rename") },
  ];
  const close = (): void => setDialog(undefined);
  const figures = result && isFigureTile(result);
  const drill = ownCall && ((call: ToolCall) => drilling.run(() => runInPanel(call)));

  return (
    <MoreDrills value={(keys) => <FilterByClick keys={keys} choices={board.choices} onFilter={onFilter} />}>
      <TileFrame
        {...{ tile, arranging, entries }}
        marks={<NoteMarks {...{ marks, shared }} />}
        busy={isLoading}
        open={Boolean(panel)}
      >
        {outcome?.notes
          .filter(({ message }) => own.includes(message))
          .map(({ message }) => (
            <p key={message} className={clsx(BANNER, "bg-warn-soft text-warn")}>
              <FilterX aria-hidden className="mt-px size-3.5 shrink-0" />
              {message}
            </p>
          ))}
        {outcome?.forReaders && (
          <p className={clsx(BANNER, "bg-sunken text-muted")}>
            <ShieldCheck aria-hidden className="mt-px size-3.5 shrink-0" />
            {outcome.forReaders.message}
          </p>
        )}
        <Notice tone="error" className="mx-4 mb-2">
          {drilling.error}
        </Notice>
        <div
          className={clsx(
            "grid grow grid-cols-1 transition-opacity",
            isValidating && "opacity-60",
            result?.chart && "min-h-80",
          )}
        >
          {figures && <FigureTile result={result} trends={outcome?.trends} takeaway={takeaway} onDrill={drill} />}
          {result && !figures && <ResultCard compact result={result} onRun={ownCall && ((call) => runInPanel(call))} />}
          {failure && (
            <Notice tone="error" className="mx-4 mb-4 self-start">
              <p className="font-medium">{t.broken}</p>
              <p>{failure.message}</p>
              <p className="flex gap-4 font-medium *:underline">
                <button type="button" disabled={isValidating} onClick={() => mutate()}>
                  {t.retry}
                </button>
                {ownCall && !error && !failure.code.startsWith("warehouse-") && (
                  <button type="button" onClick={() => edit()}>
                    {t.edit}
                  </button>
                )}
              </p>
            </Notice>
          )}
          {outcome?.empty && (
            <p className="place-self-center px-4 pt-2 pb-6 text-center text-muted">{outcome.empty.message}</p>
          )}
          {!data && !error && <div className="mx-4 mb-4 h-48 animate-pulse rounded-lg bg-sunken" />}
        </div>
      </TileFrame>
      {dialog === "rename" && (
        <NameDialog title={t.rename} name={title} onSave={(title) => change({ title })} onClose={close} />
      )}
      {dialog === "takeaway" && (
        <FormDialog
          title={title}
          submitLabel={t.save}
          onSubmit={(form) => change(Object.fromEntries(form))}
          onClose={close}
        >
          <Field label={t.takeaway} hint={t.takeawayHint}>
            <TextArea name="takeaway" rows={3} maxLength={500} defaultValue={takeaway} />
          </Field>
        </FormDialog>
      )}
      {panel && ownCall && (
        <TilePanel
          title={panel.editing ? title : t.drillDown(title)}
          hint={panel.editing ? t.editHint : undefined}
          onClose={() => setPanel(undefined)}
        >
          {panel.result ? (
            <ResultCard
              key={String(panel.editing)}
              result={panel.result}
              onRun={(call, how) => runInPanel(call, panel.editing && how === "edit")}
            />
          ) : (
            <MendTile
              tile={{ ...tile, call: ownCall }}
              reason={failure?.message}
              onSave={(call) => change({ call }).then(() => edit(call))}
            />
          )}
        </TilePanel>
      )}
    </MoreDrills>
  );
}
