import clsx from "clsx";
import { FilterX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { mutate } from "swr";
import { ResultCard } from "@/components/result/result-card";
import { api, useAction, useApi } from "@/components/ui/api";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import type { BoardView, TileOutcome, TileWidth } from "@/lib/boards/board";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";
import { MendTile } from "./mend-tile";
import { boardText } from "./text";
import { TileMenu } from "./tile-menu";
import { TilePanel } from "./tile-panel";

const SPANS: Record<TileWidth, string> = {
  third: "lg:col-span-2",
  half: "lg:col-span-3",
  wide: "lg:col-span-4",
  full: "lg:col-span-6",
};

type TileViewProps = {
  tile: BoardView["tiles"][number];
  boardPath: string;
  arranging: { onEarlier?(): void; onLater?(): void; onDrag(dragging: boolean): void; onDrop(): void };
};

function runCall({ datasetId, call }: Pick<Result, "datasetId" | "call">): Promise<Result> {
  return api<Result>(`/api/datasets/${datasetId}/tools/${call.tool}`, "POST", call.args);
}

export function TileView({ tile, boardPath, arranging }: TileViewProps): ReactNode {
  const t = useText(boardText);
  const path = `${boardPath}/tiles/${tile.id}`;
  const ownTile = tile.call && { ...tile, call: tile.call };
  const { data, error, isLoading } = useApi<TileOutcome>(`${path}?revision=${tile.revision}`, {
    keepPreviousData: true,
  });
  const { run, error: actionError } = useAction();
  // What is open under the tile: its own calculation, to edit, or a drill-down. A calculation may give no result.
  const [panel, setPanel] = useState<{ result?: Result; editing: boolean }>();
  const failure = error ?? data?.failure;
  const result = error ? undefined : data?.result;

  async function change(method: "PATCH" | "DELETE", body?: object): Promise<void> {
    await api(path, method, body);
    await mutate(boardPath);
  }
  async function runInPanel(call: ToolCall, editing: boolean): Promise<void> {
    const computed = await runCall({ datasetId: tile.datasetId, call });
    if (editing) await change("PATCH", { call });
    setPanel({ result: computed, editing });
  }
  async function edit({ datasetId, call }: Pick<Result, "datasetId" | "call">): Promise<void> {
    setPanel({ result: await runCall({ datasetId, call }).catch(() => undefined), editing: true });
  }
  async function mend(call: ToolCall): Promise<void> {
    await change("PATCH", { call });
    await edit({ ...tile, call });
  }

  return (
    <>
      <section
        aria-label={tile.title}
        aria-busy={isLoading}
        onDragOver={(event) => event.preventDefault()}
        onDrop={arranging.onDrop}
        className={clsx(
          "flex min-w-0 flex-col overflow-hidden rounded-xl border bg-surface",
          SPANS[tile.width],
          panel && "border-accent",
        )}
      >
        <div className="flex min-h-10 items-start gap-1 pt-2 pr-2 pl-4">
          <h2
            draggable={Boolean(ownTile)}
            onDragStart={() => arranging.onDrag(true)}
            onDragEnd={() => arranging.onDrag(false)}
            className={clsx("wrap-anywhere min-w-0 flex-1 py-1 font-semibold", ownTile && "cursor-grab")}
          >
            {tile.title}
          </h2>
          {ownTile && (
            <TileMenu
              tile={tile}
              onEarlier={arranging.onEarlier}
              onLater={arranging.onLater}
              onEdit={() => edit(ownTile)}
              onResize={(size) => run(() => change("PATCH", size))}
              onRename={(title) => change("PATCH", { title })}
              onRemove={() => change("DELETE")}
            />
          )}
        </div>
        {data?.notes.map(({ message }) => (
          <p key={message} className="mx-4 mb-1 flex gap-1.5 rounded bg-warn-soft px-2 py-1 text-warn text-xs">
            <FilterX aria-hidden className="mt-px size-3.5 shrink-0" />
            {message}
          </p>
        ))}
        <Notice tone="error" className="mx-4 mb-2">
          {actionError}
        </Notice>
        <div
          className={clsx(
            "grid grow grid-cols-1 transition-opacity",
            isLoading && "opacity-60",
            heightOf(tile.tall, result),
          )}
        >
          {result && (
            <ResultCard compact result={result} onRun={ownTile ? (call) => runInPanel(call, false) : undefined} />
          )}
          {failure && (
            <Notice tone="error" className="mx-4 mb-4 self-start">
              <p className="font-medium">{t.broken}</p>
              <p>{failure.message}</p>
              {ownTile && !error && (
                <button type="button" className="font-medium underline" onClick={() => edit(ownTile)}>
                  {t.edit}
                </button>
              )}
            </Notice>
          )}
          {data?.empty && !error && (
            <p className="place-self-center px-4 pt-2 pb-6 text-center text-muted">{data.empty.message}</p>
          )}
          {!data && !error && <div className="mx-4 mb-4 h-48 animate-pulse rounded-lg bg-sunken" />}
        </div>
      </section>
      {panel && ownTile && (
        <TilePanel
          title={panel.editing ? tile.title : t.drillDown(tile.title)}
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
            <MendTile tile={ownTile} reason={failure?.message} onSave={mend} />
          )}
        </TilePanel>
      )}
    </>
  );
}

/** A few figures take the room that they need; a chart or a table gets more. */
function heightOf(tall: boolean, result?: Result): string {
  if (tall) return "min-h-136";
  return result && (result.chart || result.rowCount > 1) ? "min-h-80" : "";
}
