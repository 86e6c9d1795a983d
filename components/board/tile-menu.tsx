import {
  ArrowLeft,
  ArrowRight,
  Ellipsis,
  FoldHorizontal,
  FoldVertical,
  type LucideIcon,
  Trash2,
  UnfoldHorizontal,
  UnfoldVertical,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import { uiText } from "@/components/ui/text";
import { TILE_WIDTHS } from "@/lib/boards/board";
import { boardText } from "./text";
import type { Arranging, Size } from "./tile-frame";

/** On a narrow screen every tile has the full width. */
const BESIDE_OTHERS = "max-lg:hidden";

export type MenuEntry = { icon: LucideIcon; label: string; select?(): void; className?: string };
type TileMenuProps = {
  name: string;
  entries: MenuEntry[];
  arranging: Arranging;
  size?: Size;
  onResize(size: Size): void;
};

export function TileMenu({ name, entries, arranging, size, onResize }: TileMenuProps): ReactNode {
  const t = { ...useText(uiText), ...useText(boardText) };
  const [removing, setRemoving] = useState(false);
  function widen(by: number): (() => void) | undefined {
    const width = size && TILE_WIDTHS[TILE_WIDTHS.indexOf(size.width) + by];
    return width && (() => onResize({ width }));
  }
  const all: MenuEntry[] = [
    ...entries,
    { icon: ArrowLeft, label: t.earlier, select: arranging.onEarlier },
    { icon: ArrowRight, label: t.later, select: arranging.onLater },
    { icon: UnfoldHorizontal, label: t.wider, select: widen(1), className: BESIDE_OTHERS },
    { icon: FoldHorizontal, label: t.narrower, select: widen(-1), className: BESIDE_OTHERS },
    {
      ...(size?.tall ? { icon: FoldVertical, label: t.shorter } : { icon: UnfoldVertical, label: t.taller }),
      select: size?.tall === undefined ? undefined : () => onResize({ ...size, tall: !size.tall }),
    },
  ];
  const remove = (): Promise<void> => arranging.change("DELETE");
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={t.tileMenu(name)} className="relative" />}>
        {all.map(
          ({ icon, label, select, className }) =>
            select && (
              <MenuItem key={label} icon={icon} className={className} onSelect={select}>
                {label}
              </MenuItem>
            ),
        )}
        <MenuItem icon={Trash2} danger onSelect={() => setRemoving(true)}>
          {t.remove}
        </MenuItem>
      </Menu>
      {removing && (
        <ConfirmDialog
          title={t.remove}
          submitLabel={t.remove}
          onSubmit={remove}
          onClose={() => setRemoving(false)}
          warning={t.removeTile(name)}
        />
      )}
    </>
  );
}
