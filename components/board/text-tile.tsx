import { Heading, Pencil, Plus, Text } from "lucide-react";
import { type ReactNode, useState } from "react";
import { mutate } from "swr";
import { Prose } from "@/components/chat/parts/prose";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input, TextArea } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import { uiText } from "@/components/ui/text";
import type { TextTile } from "@/lib/boards/board";
import { boardText } from "./text";
import { type Arranging, TileFrame } from "./tile-frame";

type TextDialogProps = {
  tile: Pick<TextTile, "kind"> & Partial<TextTile>;
  onSave(fields: object): Promise<unknown>;
  onClose(): void;
};

function TextDialog({ tile: { kind, title, text }, onSave, onClose }: TextDialogProps): ReactNode {
  const t = { ...useText(uiText), ...useText(boardText) };
  return (
    <FormDialog
      title={t[kind]}
      submitLabel={t.save}
      onSubmit={(form) => onSave(Object.fromEntries(form))}
      onClose={onClose}
    >
      <Field label={t.tileTitle}>
        <Input name="title" required={kind === "heading"} maxLength={200} defaultValue={title} />
      </Field>
      {kind === "text" && (
        <Field label={t.text} hint={t.textHint}>
          <TextArea name="text" required rows={8} maxLength={10_000} defaultValue={text} />
        </Field>
      )}
    </FormDialog>
  );
}

export function AddText({ boardPath }: { boardPath: string }): ReactNode {
  const t = { ...useText(uiText), ...useText(boardText) };
  const [kind, setKind] = useState<TextTile["kind"]>();
  async function add(fields: object): Promise<void> {
    await api(`${boardPath}/tiles`, "POST", { kind, ...fields });
    await mutate(boardPath);
  }
  return (
    <>
      <Menu trigger={<Button icon={Plus}>{t.add}</Button>}>
        <MenuItem icon={Heading} onSelect={() => setKind("heading")}>
          {t.heading}
        </MenuItem>
        <MenuItem icon={Text} onSelect={() => setKind("text")}>
          {t.text}
        </MenuItem>
      </Menu>
      {kind && <TextDialog tile={{ kind }} onSave={add} onClose={() => setKind(undefined)} />}
    </>
  );
}

export function TextTileView({ tile, arranging }: { tile: TextTile; arranging?: Arranging }): ReactNode {
  const t = useText(boardText);
  const [editing, setEditing] = useState(false);
  const entries = [{ icon: Pencil, label: t.editText, select: () => setEditing(true) }];
  return (
    <TileFrame tile={tile} arranging={arranging} entries={entries}>
      {tile.text && (
        <div className="pr-9 pb-3.5 pl-3">
          <Prose text={tile.text} unsupported={[]} />
        </div>
      )}
      {editing && arranging && (
        <TextDialog
          tile={tile}
          onSave={(fields) => arranging.change("PATCH", fields)}
          onClose={() => setEditing(false)}
        />
      )}
    </TileFrame>
  );
}
