"use client";

import { CircleAlert, LayoutDashboard } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { ShareButton } from "@/components/account/share-button";
import { ReportButton } from "@/components/report/report-button";
import { api, useAction, useApi } from "@/components/ui/api";
import { buttonClass } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Empty, Page } from "@/components/ui/page";
import type { BoardView, FilterChange } from "@/lib/boards/board";
import { changedFilter } from "@/lib/boards/filter";
import { sharedNotes } from "@/lib/present/shared-notes";
import { BoardNotes } from "./board-notes";
import { FilterBar } from "./filter-bar";
import { SmallGroupsButton } from "./small-groups-button";
import { boardText } from "./text";
import { AddText, TextTileView } from "./text-tile";
import type { Arranging } from "./tile-frame";
import { TileView } from "./tile-view";

export function BoardPage({ id }: { id: string }): ReactNode {
  const t = useText(boardText);
  const path = `/api/boards/${id}`;
  const { data: board, error, mutate } = useApi<BoardView>(path);
  const saving = useAction();
  const dragged = useRef<string>(undefined);
  const [notes, setNotes] = useState<Record<string, string[] | undefined>>({});
  const noteTile = useCallback((tile: string, own?: string[]) => setNotes((all) => ({ ...all, [tile]: own })), []);
  const shared = useMemo(
    () => sharedNotes(board?.tiles.flatMap(({ id }) => (notes[id] ? [notes[id]] : [])) ?? []),
    [board, notes],
  );
  useEffect(() => {
    // Another tab may have changed the filter, which the tiles and the exports follow.
    const reread = (): void => void mutate();
    addEventListener("focus", reread);
    return () => removeEventListener("focus", reread);
  }, [mutate]);
  const ask = (
    <Link href="/" className={buttonClass("primary")}>
      {t.ask}
    </Link>
  );
  if (error && (!board || error.code !== "unreachable"))
    return <Empty icon={CircleAlert} title={t.cannotOpen} hint={error.message} actions={ask} />;
  if (!board) return <Loading className="m-6" />;

  const { title, tiles, owned, filter } = board;
  const save = (change: object, optimisticData = board): Promise<unknown> =>
    mutate(api<BoardView>(path, "PATCH", change), { optimisticData, revalidate: false });
  const changeFilter = (filterChange: FilterChange): Promise<void> =>
    saving.run(() => save({ filterChange }, { ...board, filter: changedFilter(filter, filterChange) }));
  function move(tileId: string | undefined, index: number): void {
    if (tileId === undefined) return;
    const others = tiles.map((tile) => tile.id).filter((other) => other !== tileId);
    void saving.run(() => save({ order: others.toSpliced(index, 0, tileId) }));
  }
  const arranging = (tileId: string, index: number): Arranging => ({
    onEarlier: index > 0 ? () => move(tileId, index - 1) : undefined,
    onLater: index < tiles.length - 1 ? () => move(tileId, index + 1) : undefined,
    onDrag: (dragging) => {
      dragged.current = dragging ? tileId : undefined;
    },
    onDrop: () => move(dragged.current, index),
    async change(method, body) {
      await api(`${path}/tiles/${tileId}`, method, body);
      await mutate();
    },
  });
  const actions = (
    <>
      {owned && <AddText boardPath={path} />}
      {owned && <SmallGroupsButton value={board.smallestGroup} onSave={(smallestGroup) => save({ smallestGroup })} />}
      {owned && <ShareButton kind="board" id={id} />}
      {tiles.length > 0 && <ReportButton path={path} title={title} />}
    </>
  );

  return (
    <Page wide title={title} hint={owned ? t.upToDate : t.sharedWithYou} actions={actions}>
      <FilterBar board={board} onChange={changeFilter} />
      <Notice tone="error">{saving.error}</Notice>
      {tiles.length === 0 && <Empty icon={LayoutDashboard} title={t.empty} hint={t.emptyHint} actions={ask} />}
      <div className="grid grid-cols-1 gap-3 has-data-panel:grid-flow-dense lg:grid-cols-12">
        {tiles.map((tile, index) => {
          const own = owned ? arranging(tile.id, index) : undefined;
          return tile.kind === "result" ? (
            <TileView
              key={tile.id}
              {...{ tile, board, shared }}
              arranging={own}
              onNotes={noteTile}
              onFilter={changeFilter}
            />
          ) : (
            <TextTileView key={tile.id} tile={tile} arranging={own} />
          );
        })}
      </div>
      <BoardNotes {...shared} />
    </Page>
  );
}
