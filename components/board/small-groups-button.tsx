import { ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, Field, Input } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { uiText } from "@/components/ui/text";
import { boardText } from "./text";

const USUAL = 5;

type SmallGroupsProps = { value: number | null; onSave(value: number | null): Promise<unknown> };

export function SmallGroupsButton({ value, onSave }: SmallGroupsProps): ReactNode {
  const t = { ...useText(uiText), ...useText(boardText) };
  const [open, setOpen] = useState(false);
  const save = (form: FormData): Promise<unknown> => onSave(form.has("on") ? Number(form.get("people")) : null);
  return (
    <>
      <Button icon={ShieldCheck} onClick={() => setOpen(true)}>
        {value ? t.hidingUnder(value) : t.smallGroups}
      </Button>
      {open && (
        <FormDialog title={t.smallGroups} submitLabel={t.save} onSubmit={save} onClose={() => setOpen(false)}>
          <Checkbox name="on" defaultChecked label={t.hideSmallGroups} hint={t.smallGroupsHint} />
          <Field label={t.fewestPeople}>
            <Input name="people" type="number" required min={2} max={1000} defaultValue={value ?? USUAL} />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
