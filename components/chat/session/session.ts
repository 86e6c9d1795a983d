import { mutate } from "swr";
import { api, refresh, wordsOf } from "@/components/ui/api";
import type { ChatAction, ChatView } from "@/lib/present/chat-view";
import { type Part, replacedBy, type Turn, toTurns, withPart } from "./turns";

/** `earlier` counts the stored turns before `turns`, which are fetched only when they are wanted. */
export type ChatState = { datasetId?: string; turns?: Turn[]; earlier?: number; error?: Error };

const FIRST_TURNS = 10;
/** A quick answer is drawn before the sidebar's list is read again. */
const LIST_DELAY_MILLISECONDS = 250;
const LINGER_MILLISECONDS = 1000;

export const loadExchange = (): Promise<typeof import("./exchange")> => import("./exchange");

function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Chats that are shown or still being answered. They live outside React, so that an answer survives a change of page. */
const open = new Map<string, ChatSession>();

export class ChatSession {
  private readonly listeners = new Set<() => void>();
  private readonly running = new Set<AbortController>();

  private constructor(
    readonly id: string,
    private state: ChatState,
  ) {
    open.set(id, this);
  }

  static start(datasetId: string): ChatSession {
    return new ChatSession(randomId(), { datasetId, turns: [] });
  }

  static of(id: string): ChatSession {
    return open.get(id) ?? new ChatSession(id, {});
  }

  readonly snapshot = (): ChatState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    open.set(this.id, this);
    if (!this.state.turns) void this.load();
    return () => {
      this.listeners.delete(listener);
      this.closeIfIdle();
    };
  };

  private async load(): Promise<void> {
    try {
      const { datasetId, messages, earlier } = await api<ChatView>(`/api/chats/${this.id}?from=-${FIRST_TURNS}`);
      this.set({ datasetId, turns: toTurns(messages), earlier });
    } catch (error) {
      this.set({ error: error as Error });
    }
  }

  /** The turns from the index `from` up to those that are shown. */
  async earlierTurns(from: number): Promise<Turn[]> {
    const { earlier = 0 } = this.state;
    if (from >= earlier) return [];
    return toTurns((await api<ChatView>(`/api/chats/${this.id}?from=${from}&to=${earlier}`)).messages);
  }

  async showFrom(from: number): Promise<void> {
    const fetched = await this.earlierTurns(from);
    // Another request may have brought some of them meanwhile.
    const { earlier = 0, turns = [] } = this.state;
    if (from >= earlier || fetched.length === 0) return;
    this.set({ ...this.state, earlier: from, turns: [...fetched.slice(0, earlier - from), ...turns] });
  }

  stop(): void {
    for (const controller of this.running) controller.abort();
  }

  /** Acts on the turn `key`, or in a new turn. A failure shows in that turn. */
  async act(action: ChatAction, key = this.addTurn(action)): Promise<void> {
    const stays = ({ type }: Part): boolean => action.type !== "retry" || type !== "data-failure";
    this.change(key, ({ parts }) => ({ busy: true, unsent: undefined, parts: parts.filter(stays) }));
    try {
      await this.send(action, key);
    } catch (error) {
      this.change(key, () => ({ unsent: { action, reason: wordsOf(error) } }));
    }
    this.change(key, () => ({ busy: false }));
  }

  /** An edit of a result in the turn `key`, or a drill-down. It rejects, so that the card can say why. */
  async run(action: ChatAction, key?: string): Promise<void> {
    await this.send(action, key ?? randomId());
  }

  private addTurn(action: ChatAction): string {
    const key = randomId();
    // The server withdraws an approval that is still waiting when the next question comes.
    const earlier = this.state.turns?.map(expireApprovals);
    this.set({ ...this.state, turns: earlier });
    this.change(key, () => ({ question: action.type === "ask" ? action.text : undefined }));
    return key;
  }

  private async send(action: ChatAction, key: string): Promise<void> {
    const controller = new AbortController();
    this.running.add(controller);
    try {
      const message = await (await loadExchange()).exchange({
        body: { chatId: this.id, datasetId: this.state.datasetId ?? "", action },
        signal: controller.signal,
        onStart: () => void setTimeout(() => mutate("/api/chats"), LIST_DELAY_MILLISECONDS),
        onPart: (part, about) => {
          // An edit shows only once it has ended, so that the next one can start from what is seen.
          if (action.type !== "run") this.change(key, ({ parts }) => ({ about, parts: withPart(parts, part) }));
        },
      });
      // Only a whole reply says which of the parts that were there have gone.
      const whole = !controller.signal.aborted;
      if (message) {
        this.change(key, ({ parts }) => ({
          about: message.metadata,
          parts: whole ? replacedBy(parts, message.parts) : parts,
        }));
      }
      if (controller.signal.aborted) this.change(key, () => ({ unsent: { action } }));
    } finally {
      this.running.delete(controller);
      // These may have reshaped a table, linked two or taught a word, even if the answer then failed.
      if (action.type === "pick" || action.type === "define") void refresh("/api/datasets");
      // Not at once: a new chat's first action may end before its page has come to listen.
      setTimeout(() => this.closeIfIdle(), LINGER_MILLISECONDS);
    }
  }

  private change(key: string, change: (turn: Turn) => Partial<Turn>): void {
    const turns = this.state.turns ?? [];
    const index = turns.findIndex((turn) => turn.key === key);
    const before = turns[index] ?? { key, parts: [] };
    const after = { ...before, ...change(before) };
    this.set({ ...this.state, turns: index < 0 ? [...turns, after] : turns.with(index, after) });
  }

  private set(state: ChatState): void {
    this.state = state;
    for (const listener of this.listeners) listener();
  }

  private closeIfIdle(): void {
    if (this.listeners.size + this.running.size === 0 && open.get(this.id) === this) open.delete(this.id);
  }
}

function expireApprovals(turn: Turn): Turn {
  if (!turn.parts.some((part) => part.type === "data-approval")) return turn;
  const parts = turn.parts.map((part) =>
    part.type === "data-approval" && part.data.state === "waiting"
      ? { ...part, data: { ...part.data, state: "expired" as const } }
      : part,
  );
  return { ...turn, parts };
}
