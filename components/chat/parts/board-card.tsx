import { ArrowRight, LayoutDashboard } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useEffect } from "react";
import { refresh } from "@/components/ui/api";
import { useText } from "@/components/ui/locale";
import type { ChatParts } from "@/lib/present/chat-view";
import { Failure } from "./failure";
import { partText } from "./text";

export function BoardCard({ board, failure }: ChatParts["board"]): ReactNode {
  const t = useText(partText);
  const id = board?.id;
  // The list of boards is beside the chat.
  useEffect(() => void (id && refresh("/api/boards")), [id]);
  if (!board) return failure ? <Failure message={failure.message} /> : null;
  return (
    <Link href={board.href} className="flex items-start gap-3 rounded-xl border bg-surface p-4 hover:border-accent">
      <LayoutDashboard aria-hidden className="mt-0.5 size-5 shrink-0 text-accent" />
      <span className="flex min-w-0 grow flex-col gap-1">
        <span className="wrap-anywhere font-medium text-[15px]">{board.title}</span>
        <span className="wrap-anywhere line-clamp-2 text-[13px] text-muted">{board.tiles.join(" · ")}</span>
        <span className="mt-1 flex items-center gap-1 font-medium text-[13px] text-accent">
          {t.openBoard}
          <ArrowRight aria-hidden className="size-3.5" />
        </span>
      </span>
    </Link>
  );
}
