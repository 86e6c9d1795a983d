import { badInput, explain } from "@/lib/base/errors";
import { type BoardItem, composeBoard } from "@/lib/boards/compose";
import type { BoardInput } from "@/lib/boards/review/request";
import { draftReview } from "@/lib/boards/review/review";
import { msg } from "@/lib/present/messages";
import { type Author, type EventOf, eventsOf, type Made } from "./chats/events";
import { saveTurn } from "./chats/repository";
import { dependencies, resolveCall } from "./references";
import { addEvent, type Session } from "./session";

/** The board events before this one. Whether they made a board rests on cells, so only the run stage looks. */
export function earlierBoards({ turns }: Session, event?: EventOf<"board">): EventOf<"board">[] {
  const all = eventsOf(turns, "board");
  return event ? all.slice(0, all.indexOf(event)) : all;
}

async function make(session: Session, event: EventOf<"board">): Promise<EventOf<"board">["outcome"]> {
  const { user, turns, turn, dataset, locale, signal, running } = session;
  const call = { tool: "board", args: event.args };
  const earlier = earlierBoards(session, event);
  await Promise.all([...dependencies(turns, call), ...earlier].map(({ id }) => running.get(id)));
  const { title, tiles = [], extend, ...request } = resolveCall(turns, call).args as BoardInput;
  const asks =
    dataset.ownerId === user.id && !eventsOf([turn], "choice").some(({ boardEventId }) => boardEventId === event.id);
  const review = tiles.length === 0 ? await draftReview(dataset, request, { user, locale, signal, asks }) : undefined;
  const items =
    review?.items ??
    tiles.map(({ title, result }): BoardItem => (result ? { title, resultId: result } : { kind: "heading", title }));
  const last = earlier.map(({ outcome }) => outcome).findLast((outcome) => outcome?.type === "board");
  if (extend && !last) throw badInput(msg("board-none-yet"));
  const target = extend && last ? { id: last.boardId } : { title: title ?? review?.title ?? session.chat.title };
  const { board } = await composeBoard(user, target, items, signal);
  const titles = items.flatMap((item) => (item.kind === "heading" ? [] : (item.title ?? [])));
  return { type: "board", boardId: board.id, title: board.title, tiles: titles };
}

async function settle(session: Session, event: EventOf<"board">): Promise<void> {
  try {
    event.outcome = await make(session, event);
  } catch (thrown) {
    const { choice, detail } = explain(thrown);
    event.outcome = choice ? { type: "choice" } : { type: "failure", message: detail };
    if (choice) addEvent(session, "choice", event.author, { choice, boardEventId: event.id });
  }
  session.show(event);
  // So that the card outlives a crash. If this fails, so does the turn's last save, which is reported.
  await saveTurn(session.chat, session.turn).catch(() => {});
}

/** Starts to make a board. As with a call, the outcome goes to its event and the page, and never to the caller. */
export function startBoard(session: Session, event: EventOf<"board">): EventOf<"board"> {
  event.outcome = undefined;
  session.running.set(event.id, settle(session, event));
  return event;
}

export function addBoard(session: Session, author: Author, args: BoardInput, made?: Made): EventOf<"board"> {
  return startBoard(session, addEvent(session, "board", author, { args, made }));
}
