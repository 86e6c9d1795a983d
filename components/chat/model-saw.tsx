import { type ReactNode, useState } from "react";
import { useApi } from "@/components/ui/api";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { CodeBlock } from "./parts/code-block";
import { partText } from "./parts/text";

/** Indented, with the escapes inside its strings shown as what they stand for. */
function readable(body: string): string {
  return JSON.stringify(JSON.parse(body), null, 2).replace(/\\[n"\\]/g, (escaped) => JSON.parse(`"${escaped}"`));
}

export function ModelSaw({ chatId, turnId, onClose }: { chatId: string; turnId: string; onClose(): void }): ReactNode {
  const t = useText(partText);
  const [exact, setExact] = useState(false);
  const { data, error } = useApi<{ requests: { body: string }[] }>(`/api/chats/${chatId}/requests?turn=${turnId}`);
  const requests = data?.requests.map(({ body }, index) => ({ body, number: index + 1 }));
  return (
    <Dialog title={t.modelSaw} wide={requests?.length !== 0} onClose={onClose}>
      <Notice tone="error">{error?.message}</Notice>
      {!requests && !error && <Loading />}
      {requests?.length === 0 && <Notice tone="good">{t.nothingSent}</Notice>}
      {requests && requests.length > 0 && (
        <div className="flex flex-col gap-3">
          <div className="flex flex-wrap justify-between gap-2">
            <p className="text-[13px] text-muted">{t.allSent}</p>
            <Checkbox label={t.exactBytes} checked={exact} onChange={(event) => setExact(event.target.checked)} />
          </div>
          {requests.map(({ body, number }) => (
            <details key={number} open={number === requests.length}>
              <summary className="mb-1 font-medium text-[13px]">{t.request(number, new Blob([body]).size)}</summary>
              <CodeBlock tall>{exact ? body : readable(body)}</CodeBlock>
            </details>
          ))}
        </div>
      )}
    </Dialog>
  );
}
