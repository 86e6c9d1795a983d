import { groupBy, unique } from "@/lib/base/lists";
import type { Message } from "@/lib/present/messages";

type Placed = { where?: string[] };

const paramsOf = ({ params }: Message): Placed => (params ?? {}) as Placed;

/** The note, saying which sheet, file or table it is about, unless it says so already. */
export function placed(note: Message, place: string): Message {
  return { ...note, params: { where: [place], ...paramsOf(note) } };
}

/** Notes that differ only in their place become one. */
export function merged(notes: Message[]): Message[] {
  return groupBy(notes, (note) => JSON.stringify([note.code, { ...paramsOf(note), where: undefined }])).flatMap(
    (alike) => {
      const where = unique(alike.flatMap((note) => paramsOf(note).where ?? []));
      return alike
        .slice(0, 1)
        .map((note) => (where.length > 0 ? { ...note, params: { ...paramsOf(note), where } } : note));
    },
  );
}

/** The note that some column names may be a row of data. While it stands, no model may see that table's names. */
export function unprovenHeader(notes: Message[]): Message | undefined {
  return notes.find(({ code }) => code === "header-unproven");
}
