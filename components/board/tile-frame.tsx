import clsx from "clsx";
import { type PointerEvent, type ReactNode, useRef, useState } from "react";
import { useAction } from "@/components/ui/api";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { best } from "@/lib/base/lists";
import { TILE_WIDTHS, type Tile, type TileWidth, TWELFTHS } from "@/lib/boards/board";
import { boardText } from "./text";
import { type MenuEntry, TileMenu } from "./tile-menu";

const SPANS: Record<TileWidth, string> = {
  quarter: "lg:col-span-3",
  third: "lg:col-span-4",
  half: "lg:col-span-6",
  wide: "lg:col-span-8",
  full: "lg:col-span-12",
};
/** How far a corner is dragged down or up, in pixels, before the tile's height changes. */
const HEIGHT_STEP = 80;

export type Size = { width: TileWidth; tall?: boolean };
/** What a board's owner can do with a tile. */
export type Arranging = {
  onEarlier?(): void;
  onLater?(): void;
  onDrag(dragging: boolean): void;
  onDrop(): void;
  change(method: "PATCH" | "DELETE", body?: object): Promise<void>;
};

type TileFrameProps = {
  tile: Tile;
  arranging?: Arranging;
  /** The first entries of its menu. */
  entries: MenuEntry[];
  marks?: ReactNode;
  busy?: boolean;
  open?: boolean;
  children?: ReactNode;
};

/** The corner that is dragged. The tile's menu does the same from the keyboard. */
function Corner({ size, onMove, onEnd }: { size: Size; onMove(size: Size): void; onEnd(): void }): ReactNode {
  const t = useText(boardText);
  const start = useRef<{ x: number; y: number; twelfth: number; size: Size }>(undefined);
  function begin({ currentTarget, pointerId, clientX: x, clientY: y }: PointerEvent<HTMLElement>): void {
    currentTarget.setPointerCapture(pointerId);
    const row = currentTarget.closest("section")?.parentElement?.clientWidth ?? 1;
    start.current = { x, y, size, twelfth: row / TWELFTHS.full };
  }
  function move({ clientX, clientY }: PointerEvent): void {
    if (!start.current) return;
    const { x, y, twelfth, size: first } = start.current;
    const wanted = TWELFTHS[first.width] + (clientX - x) / twelfth;
    const width = best(TILE_WIDTHS, (each) => -Math.abs(TWELFTHS[each] - wanted)) ?? first.width;
    const steady = first.tall === undefined || Math.abs(clientY - y) < HEIGHT_STEP;
    onMove({ width, tall: steady ? first.tall : clientY > y });
  }
  function end(): void {
    start.current = undefined;
    onEnd();
  }
  return (
    <div
      aria-hidden
      data-corner
      title={t.dragToResize}
      onPointerDown={begin}
      onPointerMove={move}
      onLostPointerCapture={end}
      className="absolute right-0 bottom-0 z-10 size-5 cursor-nwse-resize touch-none p-1.5 opacity-0 group-hover:opacity-100 max-lg:hidden"
    >
      <div className="size-full rounded-br-sm border-muted border-r-2 border-b-2" />
    </div>
  );
}

/** A tile's place in the grid, with its title and the means to arrange it. */
export function TileFrame({ tile, arranging, entries, marks, busy, open, children }: TileFrameProps): ReactNode {
  const t = useText(boardText);
  const { run, error } = useAction();
  const [dragged, setDragged] = useState<Size>();
  const size = dragged ?? { width: tile.width, tall: tile.kind === "result" ? tile.tall : undefined };
  const heading = tile.kind === "heading";
  const name = tile.title || t.text;
  const resize = (next?: Size): Promise<void> =>
    run(async () => next && arranging?.change("PATCH", next)).then(() => setDragged(undefined));
  return (
    <section
      aria-label={name}
      aria-busy={busy}
      onDragOver={(event) => event.preventDefault()}
      onDrop={arranging?.onDrop}
      className={clsx(
        "group relative flex min-w-0 flex-col",
        heading ? "not-first:mt-3" : "overflow-hidden rounded-xl border bg-surface",
        SPANS[size.width],
        size.tall && "min-h-146",
        (open || dragged) && "border-accent",
      )}
    >
      <div
        className={clsx(
          "flex items-start pr-2",
          heading ? "pl-1" : "pt-2 pl-4",
          tile.title ? "min-h-10" : "h-3.5 justify-end",
        )}
      >
        {tile.title && (
          <h2
            draggable={Boolean(arranging)}
            onDragStart={() => arranging?.onDrag(true)}
            onDragEnd={() => arranging?.onDrag(false)}
            className={clsx(
              "wrap-anywhere min-w-0 flex-1 py-1 font-semibold",
              heading && "text-lg",
              arranging && "cursor-grab",
            )}
          >
            {tile.title}
          </h2>
        )}
        {marks}
        {arranging && (
          <TileMenu {...{ name, entries, arranging }} size={heading ? undefined : size} onResize={resize} />
        )}
      </div>
      <Notice tone="error" className="mx-4 mb-2">
        {error}
      </Notice>
      {children}
      {arranging && !heading && <Corner size={size} onMove={setDragged} onEnd={() => resize(dragged)} />}
    </section>
  );
}
