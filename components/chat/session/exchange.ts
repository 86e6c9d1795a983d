import { Chat } from "@ai-sdk/react";
import { DefaultChatTransport } from "ai";
import { errorFromBody } from "@/components/ui/api";
import type { ChatAction, ChatMessage } from "@/lib/present/chat-view";
import type { Part } from "./turns";

type Exchange = {
  body: { chatId: string; datasetId: string; action: ChatAction };
  signal: AbortSignal;
  /** The server has taken the action. */
  onStart(): void;
  onPart(part: Part, about: ChatMessage["metadata"]): void;
};

/**
 * Sends one action and gives the message that it streams. Each action has a `Chat` of its own, because any turn may be
 * the one that changes, and because history never goes from the browser to the server.
 */
export async function exchange({ body, signal, onStart, onPart }: Exchange): Promise<ChatMessage | undefined> {
  if (signal.aborted) return undefined;
  const chat: Chat<ChatMessage> = new Chat<ChatMessage>({
    transport: new DefaultChatTransport({
      prepareSendMessagesRequest: () => ({ body }),
      fetch: (...request) => fetch(...request).finally(onStart),
    }),
    onData: (part) => onPart({ ...part } as Part, chat.lastMessage?.metadata),
  });
  signal.addEventListener("abort", () => void chat.stop());
  await chat.sendMessage();
  if (chat.error) throw errorFromBody(chat.error.message);
  return chat.lastMessage;
}
