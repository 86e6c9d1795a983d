import clsx from "clsx";
import { PanelRight } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useText } from "@/components/ui/locale";
import { useModule } from "@/components/ui/use-module";
import { useTitle } from "@/components/ui/use-title";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { ChatSummary } from "@/lib/present/chat-view";
import type { Turn } from "./session/turns";
import { chatText } from "./text";

// Neither has anything to show until a request has been answered.
const loadSchemaPanel = (): Promise<typeof import("./schema-panel")> => import("./schema-panel");
const loadReportButton = (): Promise<typeof import("./chat-report-button")> => import("./chat-report-button");

type ChatFrameProps = {
  dataset?: DatasetDetail;
  chatId?: string;
  turns?: Turn[];
  onColumn(name: string): void;
  children: ReactNode;
};

/** The bar above a chat and the schema beside it; where there is no room beside it, the schema is a dialog. */
export function ChatFrame({ dataset, chatId, turns, onColumn, children }: ChatFrameProps): ReactNode {
  const t = useText(chatText);
  const SchemaPanel = useModule(loadSchemaPanel)?.SchemaPanel;
  const ChatReportButton = useModule(loadReportButton)?.ChatReportButton;
  const [beside, setBeside] = useState(true);
  const [inDialog, setInDialog] = useState(false);
  const chats = useApi<{ chats: ChatSummary[] }>("/api/chats").data?.chats;
  const title = chats?.find(({ id }) => id === chatId)?.title ?? turns?.[0]?.question ?? (chatId ? "" : t.newChat);
  useTitle(title);
  const toggle = { look: "quiet", small: true, icon: PanelRight, children: t.columns } as const;

  function pickInDialog(name: string): void {
    setInDialog(false);
    // The composer can take the focus only when the dialog has gone.
    setTimeout(() => onColumn(name));
  }

  return (
    <div className="flex h-full">
      <div className="flex min-w-0 flex-1 flex-col">
        <div className="flex h-11 shrink-0 items-center gap-2 border-b px-3 text-[13px] sm:px-4 md:h-12">
          <Link
            href={`/datasets/${dataset?.id}`}
            prefetch={false}
            className={clsx("max-w-[40%] shrink-0 truncate text-muted hover:text-ink", !dataset && "hidden")}
          >
            {dataset?.name}
          </Link>
          <span aria-hidden className={clsx("text-muted", !dataset && "hidden")}>
            /
          </span>
          <h1 className="min-w-0 flex-1 truncate font-medium">{title}</h1>
          {chatId && turns && ChatReportButton && <ChatReportButton {...{ chatId, title }} />}
          <Button {...toggle} className="max-lg:hidden" aria-expanded={beside} onClick={() => setBeside(!beside)} />
          <Button {...toggle} className="lg:hidden" onClick={() => setInDialog(true)} />
        </div>
        {children}
      </div>
      {beside && (
        <aside
          aria-label={t.columns}
          className="relative w-56 shrink-0 overflow-y-auto border-l p-2 max-lg:hidden 2xl:w-72"
        >
          {dataset && SchemaPanel && <SchemaPanel key={dataset.id} dataset={dataset} onColumn={onColumn} />}
        </aside>
      )}
      {inDialog && dataset && SchemaPanel && (
        <Dialog title={t.columns} onClose={() => setInDialog(false)}>
          <SchemaPanel dataset={dataset} onColumn={pickInDialog} />
        </Dialog>
      )}
    </div>
  );
}
