import {
  ArrowLeft,
  ArrowRight,
  Ellipsis,
  FoldHorizontal,
  FoldVertical,
  Pencil,
  SlidersHorizontal,
  Trash2,
  UnfoldHorizontal,
  UnfoldVertical,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { FormDialog, NameDialog } from "@/components/ui/dialog";
import { useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import { uiText } from "@/components/ui/text";
import { TILE_WIDTHS, type Tile } from "@/lib/boards/board";
import { boardText } from "./text";

/** On a narrow screen every tile has the full width. */
const BESIDE_OTHERS = "max-lg:hidden";

type TileMenuProps = {
  tile: Tile;
  onEdit(): void;
  onEarlier?(): void;
  onLater?(): void;
  onResize(size: Partial<Tile>): void;
  onRename(title: string): Promise<void>;
  onRemove(): Promise<void>;
};

export function TileMenu({ tile, onEdit, onEarlier, onLater, onResize, onRename, onRemove }: TileMenuProps): ReactNode {
  const t = { ...useText(uiText), ...useText(boardText) };
  const [dialog, setDialog] = useState<"rename" | "remove">();
  const close = (): void => setDialog(undefined);
  function widen(by: number): (() => void) | undefined {
    const width = TILE_WIDTHS[TILE_WIDTHS.indexOf(tile.width) + by];
    return width && (() => onResize({ width }));
  }
  const entries = [
    { icon: SlidersHorizontal, label: t.edit, select: onEdit },
    { icon: Pencil, label: t.rename, select: () => setDialog("rename") },
    { icon: ArrowLeft, label: t.earlier, select: onEarlier },
    { icon: ArrowRight, label: t.later, select: onLater },
    { icon: UnfoldHorizontal, label: t.wider, select: widen(1), className: BESIDE_OTHERS },
    { icon: FoldHorizontal, label: t.narrower, select: widen(-1), className: BESIDE_OTHERS },
    {
      ...(tile.tall ? { icon: FoldVertical, label: t.shorter } : { icon: UnfoldVertical, label: t.taller }),
      select: () => onResize({ tall: !tile.tall }),
    },
  ];
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={t.tileMenu(tile.title)} />}>
        {entries.map(
          ({ icon, label, select, className }) =>
            select && (
              <MenuItem key={label} icon={icon} className={className} onSelect={select}>
                {label}
              </MenuItem>
            ),
        )}
        <MenuItem icon={Trash2} danger onSelect={() => setDialog("remove")}>
          {t.remove}
        </MenuItem>
      </Menu>
      {dialog === "rename" && <NameDialog title={t.rename} name={tile.title} onSave={onRename} onClose={close} />}
      {dialog === "remove" && (
        <FormDialog title={t.remove} submitLabel={t.remove} danger onSubmit={onRemove} onClose={close}>
          <p className="wrap-anywhere">{t.removeTile(tile.title)}</p>
        </FormDialog>
      )}
    </>
  );
}
