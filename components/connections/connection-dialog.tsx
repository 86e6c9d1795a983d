import { type ReactNode, useState } from "react";
import { api, refresh } from "@/components/ui/api";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, Field, Input, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { uiText } from "@/components/ui/text";
import type { ConnectionView } from "@/lib/connections/repository";
import type { Products, WarehouseKind } from "@/lib/engines/warehouse/drivers";
import { connectionText } from "./text";

type Props = { connection?: ConnectionView; products: Products; onClose(): void };

export function ConnectionDialog({ connection, products, onClose }: Props): ReactNode {
  const t = { ...useText(uiText), ...useText(connectionText) };
  const [kind, setKind] = useState<WarehouseKind>(connection?.kind ?? "postgres");
  const [tls, setTls] = useState(connection?.tls ?? true);
  const { ports, holder } = products[kind];
  const usualPort = tls ? ports.tls : ports.plain;

  async function save(form: FormData): Promise<void> {
    const port = Number(form.get("port") || usualPort);
    const body = { ...Object.fromEntries(form), kind, tls, port, password: form.get("password") || undefined };
    await (connection ? api(`/api/connections/${connection.id}`, "PUT", body) : api("/api/connections", "POST", body));
    await refresh("/api/connections");
  }

  return (
    <FormDialog
      title={connection ? t.editConnection : t.addConnection}
      submitLabel={t.connect}
      onSubmit={save}
      onClose={onClose}
    >
      <div className="grid grid-cols-3 gap-3">
        <Field label={t.name} className="col-span-2">
          <Input required name="name" defaultValue={connection?.name} />
        </Field>
        <Field label={t.engine}>
          <Select value={kind} onChange={({ target }) => setKind(target.value as WarehouseKind)}>
            {Object.entries(products).map(([value, { label }]) => (
              <option key={value} value={value} label={label} />
            ))}
          </Select>
        </Field>
        <Field label={t.host} className="col-span-2">
          <Input required name="host" placeholder="db.example.com" defaultValue={connection?.host} />
        </Field>
        <Field label={t.port}>
          <Input name="port" type="number" placeholder={String(usualPort)} defaultValue={connection?.port} />
        </Field>
      </div>
      <Field label={t[holder]}>
        <Input required name="database" defaultValue={connection?.database} />
      </Field>
      <Field label={t.user}>
        <Input required name="user" autoComplete="off" defaultValue={connection?.user} />
      </Field>
      <Field label={t.password} hint={t.passwordHint}>
        <Input
          name="password"
          type="password"
          autoComplete="new-password"
          placeholder={connection?.hasPassword ? t.passwordKept : undefined}
        />
      </Field>
      <Checkbox label={t.tls} checked={tls} onChange={({ target }) => setTls(target.checked)} />
    </FormDialog>
  );
}
