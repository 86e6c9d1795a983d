import { Pencil, RefreshCw, Table2, Trash2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api, refresh } from "@/components/ui/api";
import { Button, IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { useText } from "@/components/ui/locale";
import { Section } from "@/components/ui/page";
import { uiText } from "@/components/ui/text";
import type { ConnectionView } from "@/lib/connections/repository";
import type { Products } from "@/lib/engines/warehouse/drivers";
import { ConnectionDialog } from "./connection-dialog";
import { TablePicker } from "./table-picker";
import { connectionText } from "./text";

type Open = { dialog: "edit" | "delete" | "tables"; dataset?: ConnectionView["datasets"][number] };

export function ConnectionCard({
  connection,
  products,
}: {
  connection: ConnectionView;
  products: Products;
}): ReactNode {
  const t = { ...useText(uiText), ...useText(connectionText) };
  const [open, setOpen] = useState<Open>();
  const close = (): void => setOpen(undefined);
  const { id, name, kind, user, host, port, database, datasets } = connection;
  const actions = (
    <div className="flex items-center gap-1">
      <Button icon={Table2} onClick={() => setOpen({ dialog: "tables" })}>
        {t.chooseTables}
      </Button>
      <IconButton icon={Pencil} label={t.editConnection} onClick={() => setOpen({ dialog: "edit" })} />
      <IconButton icon={Trash2} label={t.deleteConnection} onClick={() => setOpen({ dialog: "delete" })} />
    </div>
  );
  const address = (
    <span className="wrap-anywhere">{`${products[kind].label} · ${user}@${host}:${port}/${database}`}</span>
  );
  return (
    <Section title={name} hint={address} actions={actions}>
      {datasets.map((dataset) => (
        <div key={dataset.id} className="flex items-center gap-2 border-t pt-3 text-[13px]">
          <div className="wrap-anywhere min-w-0 flex-1">
            {dataset.owned ? (
              <Link href={`/?dataset=${dataset.id}`} className="font-medium text-accent hover:underline">
                {dataset.name}
              </Link>
            ) : (
              dataset.name
            )}
            <p className="text-muted text-xs">{dataset.paths.map((path) => path.join(".")).join(", ")}</p>
          </div>
          {dataset.owned && (
            <IconButton
              icon={RefreshCw}
              label={t.changeTables}
              onClick={() => setOpen({ dialog: "tables", dataset })}
            />
          )}
        </div>
      ))}
      {open?.dialog === "edit" && <ConnectionDialog connection={connection} products={products} onClose={close} />}
      {open?.dialog === "tables" && <TablePicker connectionId={id} dataset={open.dataset} onClose={close} />}
      {open?.dialog === "delete" && (
        <ConfirmDialog
          title={t.deleteConnection}
          submitLabel={t.delete}
          onClose={close}
          onSubmit={() => api(`/api/connections/${id}`, "DELETE").then(() => refresh("/api/connections"))}
          warning={t.deleteWarning(name)}
        />
      )}
    </Section>
  );
}
