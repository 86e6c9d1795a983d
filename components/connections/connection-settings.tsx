"use client";

import { Database, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Empty, Page } from "@/components/ui/page";
import type { ConnectionView } from "@/lib/connections/repository";
import type { Products } from "@/lib/engines/warehouse/drivers";
import { ConnectionCard } from "./connection-card";
import { ConnectionDialog } from "./connection-dialog";
import { connectionText } from "./text";

export function ConnectionSettings(): ReactNode {
  const t = useText(connectionText);
  const { data, error, isLoading } = useApi<{ connections: ConnectionView[]; products: Products }>("/api/connections");
  const [adding, setAdding] = useState(false);
  const add = data && (
    <Button look="primary" icon={Plus} onClick={() => setAdding(true)}>
      {t.addConnection}
    </Button>
  );
  return (
    <Page title={t.title} hint={t.hint} actions={add}>
      {isLoading && <Loading />}
      <Notice tone="error">{error?.message}</Notice>
      {data?.connections.length === 0 && <Empty icon={Database} title={t.none} hint={t.noneHint} />}
      {data?.connections.map((connection) => (
        <ConnectionCard key={connection.id} connection={connection} products={data.products} />
      ))}
      {adding && data && <ConnectionDialog products={data.products} onClose={() => setAdding(false)} />}
    </Page>
  );
}
