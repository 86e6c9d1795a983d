import { useMemo, useSyncExternalStore } from "react";
import { ChatSession, type ChatState } from "./session";

const LOADING: ChatState = {};
const unsubscribed = (): (() => void) => () => undefined;
const loading = (): ChatState => LOADING;

export function useChatSession(chatId: string | undefined): ChatState & { session?: ChatSession } {
  // The server renders the loading state, and must keep no chat between requests.
  const session = useMemo(
    () => (chatId && typeof window !== "undefined" ? ChatSession.of(chatId) : undefined),
    [chatId],
  );
  return {
    ...useSyncExternalStore(session?.subscribe ?? unsubscribed, session?.snapshot ?? loading, loading),
    session,
  };
}
