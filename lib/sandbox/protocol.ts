import type { Rows } from "@/lib/engines/engine";
import type { Message } from "@/lib/present/messages";

/** What the child process does, one request at a time. */
export type SandboxRequest =
  /** Runs on the empty tables that `ddl` makes, so that no cell can reach the outcome. */
  | { kind: "rehearse"; ddl: string; sql: string }
  | { kind: "run"; file: string; sql: string }
  /** Gives the first batch of a result; `next` gives the others, and no rows at the end. */
  | { kind: "stream"; file: string; sql: string }
  | { kind: "next" };

export type SandboxReply = Rows | { failure: { status: number; detail: Message } };
