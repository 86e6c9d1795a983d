"use client";

import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { accountText } from "./text";

export function NewPasswordField({ name, label }: { name: string; label: string }): ReactNode {
  const t = useText(accountText);
  return (
    <Field label={label} hint={t.passwordHint}>
      <Input name={name} type="password" required minLength={10} maxLength={128} autoComplete="new-password" />
    </Field>
  );
}
