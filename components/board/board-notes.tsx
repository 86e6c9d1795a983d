import { Info } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/components/ui/locale";
import type { SharedNotes } from "@/lib/present/shared-notes";
import { boardText } from "./text";

const MARK =
  "inline-grid size-4 shrink-0 place-items-center rounded-full bg-warn-soft font-medium text-[10px] text-warn";

/** Stands on a tile for the notes that it shares with others. */
export function NoteMarks({ marks, shared }: { marks: number[]; shared: SharedNotes }): ReactNode {
  const t = useText(boardText);
  return marks.map((mark) => (
    <a
      key={mark}
      href={`#note-${mark}`}
      aria-label={t.note(mark)}
      title={shared.numbered[mark - 1]}
      className="grid size-6 shrink-0 place-items-center"
    >
      <span className={MARK}>{mark}</span>
    </a>
  ));
}

export function BoardNotes({ common, numbered }: SharedNotes): ReactNode {
  const t = useText(boardText);
  if (common.length + numbered.length === 0) return null;
  return (
    <ul aria-label={t.notes} className="flex flex-col gap-1.5 px-1 text-muted text-xs">
      {common.map((note) => (
        <li key={note} className="wrap-anywhere flex gap-1.5">
          <Info aria-hidden className="size-4 shrink-0 p-px text-warn" />
          {note}
        </li>
      ))}
      {numbered.map((note, at) => (
        <li key={note} id={`note-${at + 1}`} className="wrap-anywhere flex gap-1.5 target:text-ink">
          <span className={MARK}>{at + 1}</span>
          {note}
        </li>
      ))}
    </ul>
  );
}
