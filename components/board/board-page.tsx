"use client";

import { CircleAlert, LayoutDashboard } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useRef } from "react";
import { ShareButton } from "@/components/account/share-button";
import { ReportButton } from "@/components/report/report-button";
import type { ReportItem } from "@/components/report/report-html";
import { api, useAction, useApi } from "@/components/ui/api";
import { buttonClass } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Empty, Page } from "@/components/ui/page";
import type { BoardFilter, BoardView, TileOutcome } from "@/lib/boards/board";
import { FilterBar } from "./filter-bar";
import { boardText } from "./text";
import { TileView } from "./tile-view";

async function reportItem(boardPath: string, { id, title }: BoardView["tiles"][number]): Promise<ReportItem> {
  const { result, empty, failure, notes } = await api<TileOutcome>(`${boardPath}/tiles/${id}`);
  const text = [empty, failure, ...notes].flatMap((note) => note?.message ?? []).join(" ");
  return { heading: title, text: text || undefined, result };
}

export function BoardPage({ id }: { id: string }): ReactNode {
  const t = useText(boardText);
  const path = `/api/boards/${id}`;
  const { data: board, error, mutate } = useApi<BoardView>(path);
  const saving = useAction();
  const dragged = useRef<string>(undefined);
  const ask = (
    <Link href="/" className={buttonClass("primary")}>
      {t.ask}
    </Link>
  );
  if (error) return <Empty icon={CircleAlert} title={t.cannotOpen} hint={error.message} actions={ask} />;
  if (!board) return <Loading className="m-6" />;

  const { title, tiles, owned } = board;
  const save = (change: { filter: BoardFilter } | { order: string[] }): Promise<void> =>
    saving.run(() =>
      // The filter shows at once, or a second change would be made from the old one and undo the first.
      mutate(api<BoardView>(path, "PATCH", change), { optimisticData: { ...board, ...change }, revalidate: false }),
    );
  function move(tileId: string | undefined, index: number): void {
    if (tileId === undefined) return;
    const others = tiles.map((tile) => tile.id).filter((other) => other !== tileId);
    void save({ order: others.toSpliced(index, 0, tileId) });
  }
  const actions = (
    <>
      {owned && <ShareButton kind="board" id={id} />}
      {tiles.length > 0 && (
        <ReportButton title={title} items={() => Promise.all(tiles.map((tile) => reportItem(path, tile)))} />
      )}
    </>
  );

  return (
    <Page wide title={title} hint={owned ? t.upToDate : t.sharedWithYou} actions={actions}>
      <FilterBar board={board} onChange={(filter) => save({ filter })} />
      <Notice tone="error">{saving.error}</Notice>
      {tiles.length === 0 && <Empty icon={LayoutDashboard} title={t.empty} hint={t.emptyHint} actions={ask} />}
      <div className="grid grid-cols-1 gap-3 has-data-panel:grid-flow-dense lg:grid-cols-6">
        {tiles.map((tile, index) => (
          <TileView
            key={tile.id}
            tile={tile}
            boardPath={path}
            arranging={{
              onEarlier: index > 0 ? () => move(tile.id, index - 1) : undefined,
              onLater: index < tiles.length - 1 ? () => move(tile.id, index + 1) : undefined,
              onDrag: (dragging) => {
                dragged.current = dragging ? tile.id : undefined;
              },
              onDrop: () => move(dragged.current, index),
            }}
          />
        ))}
      </div>
    </Page>
  );
}
