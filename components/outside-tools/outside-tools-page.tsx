"use client";

import { Plug, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input, Select, TextArea } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Empty, Page } from "@/components/ui/page";
import { uiText } from "@/components/ui/text";
import type { OutsideServer } from "@/lib/agent/outside/servers";
import { ServerSection } from "./server-section";
import { outsideText } from "./text";

const PATH = "/api/outside-tools";

function AddressFields(): ReactNode {
  const t = useText(outsideText);
  return (
    <>
      <Field label={t.url}>
        <Input name="url" type="url" required placeholder="http://localhost:8000/mcp" />
      </Field>
      <Field label={t.token} hint={t.tokenHint}>
        <Input name="token" type="password" autoComplete="new-password" />
      </Field>
    </>
  );
}

function CommandFields(): ReactNode {
  const t = useText(outsideText);
  return (
    <>
      <Field label={t.command} hint={t.commandHint}>
        <Input name="command" required spellCheck={false} placeholder="node /opt/tools/server.js" />
      </Field>
      <Field label={t.variables} hint={t.variablesHint}>
        <TextArea name="variables" rows={3} spellCheck={false} autoComplete="off" placeholder="API_KEY=…" />
      </Field>
    </>
  );
}

function ConnectDialog({ onConnected, onClose }: { onConnected(): Promise<unknown>; onClose(): void }): ReactNode {
  const t = useText(outsideText);
  const ui = useText(uiText);
  const [transport, setTransport] = useState("http");
  const connect = (form: FormData): Promise<unknown> => api(PATH, "POST", Object.fromEntries(form)).then(onConnected);
  return (
    <FormDialog title={t.connectServer} submitLabel={t.connect} onSubmit={connect} onClose={onClose}>
      <Field label={ui.name}>
        <Input name="name" required maxLength={60} />
      </Field>
      <Field label={t.transport}>
        <Select name="transport" value={transport} onChange={({ target }) => setTransport(target.value)}>
          <option value="http">Streamable HTTP</option>
          <option value="sse">SSE</option>
          <option value="stdio">{t.stdio}</option>
        </Select>
      </Field>
      {transport === "stdio" ? <CommandFields /> : <AddressFields />}
    </FormDialog>
  );
}

export function OutsideToolsPage(): ReactNode {
  const t = useText(outsideText);
  const { data, error, isLoading, mutate } = useApi<{ servers: OutsideServer[] }>(PATH);
  const [connecting, setConnecting] = useState(false);
  const reload = (): Promise<unknown> => mutate();
  const connect = data && (
    <Button look="primary" icon={Plus} onClick={() => setConnecting(true)}>
      {t.connectServer}
    </Button>
  );
  return (
    <Page title={t.title} hint={t.hint} actions={connect}>
      <Notice tone="error">{error?.message}</Notice>
      {isLoading && <Loading />}
      {data?.servers.length === 0 && <Empty icon={Plug} title={t.none} hint={t.noneHint} />}
      {data?.servers.map((server) => (
        <ServerSection key={server.id} server={server} path={`${PATH}/${server.id}`} onChanged={reload} />
      ))}
      {connecting && <ConnectDialog onConnected={reload} onClose={() => setConnecting(false)} />}
    </Page>
  );
}
