import { LayoutDashboard, Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, refresh, useApi } from "@/components/ui/api";
import { IconButton } from "@/components/ui/button";
import { NameDialog } from "@/components/ui/dialog";
import { useText } from "@/components/ui/locale";
import type { BoardSummary } from "@/lib/boards/board";
import { SideItem } from "./side-item";
import { SideList } from "./side-list";
import { shellText } from "./text";
import type { Place } from "./use-place";

export function BoardList({ place }: { place: Place }): ReactNode {
  const t = useText(shellText);
  const router = useRouter();
  const [creating, setCreating] = useState(false);
  const { data, error } = useApi<{ boards: BoardSummary[] }>("/api/boards");

  async function create(title: string): Promise<void> {
    const board = await api<BoardSummary>("/api/boards", "POST", { title });
    await refresh("/api/boards");
    router.push(`/boards/${board.id}`);
  }

  return (
    <SideList
      title={t.boards}
      action={<IconButton icon={Plus} label={t.newBoard} onClick={() => setCreating(true)} />}
      items={data?.boards}
      error={error}
      empty={t.noBoards}
      first={3}
      currentId={place.boardId}
      row={({ id, title, owned }) => (
        <SideItem
          key={id}
          name={title}
          href={`/boards/${id}`}
          icon={LayoutDashboard}
          current={place.boardId === id}
          owned={owned}
          resource={{ path: `/api/boards/${id}`, nameField: "title" }}
          deleteWarning={t.deleteBoard(title)}
        />
      )}
    >
      {creating && <NameDialog title={t.newBoard} onSave={create} onClose={() => setCreating(false)} />}
    </SideList>
  );
}
