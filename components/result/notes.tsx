import { Info } from "lucide-react";
import type { ReactNode } from "react";
import type { Note } from "@/lib/present/messages";

export function Notes({ notes }: { notes: Note[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <ul className="flex flex-col gap-1 text-muted text-xs">
      {notes.map(({ code, message }) => (
        <li key={code + message} className="flex gap-1.5">
          <Info aria-hidden className="mt-px size-3.5 shrink-0 text-warn" />
          <span className="wrap-anywhere">{message}</span>
        </li>
      ))}
    </ul>
  );
}
