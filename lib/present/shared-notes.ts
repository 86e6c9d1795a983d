import { unique } from "@/lib/base/lists";

export type SharedNotes = {
  /** Those that every part has. */
  common: string[];
  /** Those that some parts share. A part refers to one by its number here, from 1. */
  numbered: string[];
};

/** The notes that stand once for several parts of a board or a document. */
export function sharedNotes(parts: string[][]): SharedNotes {
  const holders = (note: string): number => parts.filter((notes) => notes.includes(note)).length;
  const shared = unique(parts.flat()).filter((note) => holders(note) > 1);
  return {
    common: shared.filter((note) => holders(note) === parts.length),
    numbered: shared.filter((note) => holders(note) < parts.length),
  };
}

/** A part's notes: those that are its alone, and the numbers of the others. */
export function ownNotes(notes: string[], { common, numbered }: SharedNotes): { own: string[]; marks: number[] } {
  return {
    own: notes.filter((note) => !common.includes(note) && !numbered.includes(note)),
    marks: numbered.flatMap((note, at) => (notes.includes(note) ? at + 1 : [])),
  };
}
