import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { Note } from "@/lib/present/messages";

export function NoteList({ title, notes }: { title: string; notes: Note[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Notice>
      <p className="font-medium text-ink">{title}</p>
      <ul className="mt-1 flex list-disc flex-col gap-0.5 pl-4">
        {notes.map(({ message }) => (
          <li key={message}>{message}</li>
        ))}
      </ul>
    </Notice>
  );
}
