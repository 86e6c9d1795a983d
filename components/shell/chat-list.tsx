import { type ReactNode, useState } from "react";
import { useApi } from "@/components/ui/api";
import { useText } from "@/components/ui/locale";
import { SearchBox } from "@/components/ui/search";
import { useDebounced } from "@/components/ui/use-debounced";
import type { FoundChat } from "@/lib/present/chat-view";
import { SideItem } from "./side-item";
import { SideList } from "./side-list";
import { shellText } from "./text";
import type { Place } from "./use-place";

export function ChatList({ place }: { place: Place }): ReactNode {
  const t = useText(shellText);
  const [search, setSearch] = useState("");
  const query = useDebounced(search.trim());
  const path = query ? `/api/chats?q=${encodeURIComponent(query)}` : "/api/chats";
  const { data, error } = useApi<{ chats: FoundChat[] }>(path, { keepPreviousData: true });
  return (
    <SideList
      title={t.chats}
      items={data?.chats}
      error={error}
      empty={query ? t.noMatch : t.noChats}
      first={30}
      currentId={place.chatId}
      row={({ id, title, turn }) => (
        <SideItem
          key={id}
          name={title}
          href={turn === undefined ? `/chats/${id}` : `/chats/${id}?turn=${turn}`}
          current={place.chatId === id}
          resource={{ path: `/api/chats/${id}`, nameField: "title" }}
          deleteWarning={t.deleteChat(title)}
        />
      )}
    >
      {Boolean(search || query || data?.chats.length) && (
        <SearchBox label={t.searchChats} value={search} onChange={setSearch} />
      )}
    </SideList>
  );
}
