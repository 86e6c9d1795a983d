import type { DatasetDetail } from "@/lib/datasets/view";
import type { ChatParts } from "@/lib/present/chat-view";
import type { ChatSession } from "../session/session";
import type { Turn } from "../session/turns";

export type TurnProps = {
  turn: Turn;
  session: ChatSession;
  dataset: DatasetDetail;
  last: boolean;
  /** Only the chat's last question can be asked again. */
  canRetry: boolean;
};

export type PartProps<Kind extends keyof ChatParts> = TurnProps & { data: ChatParts[Kind] };
