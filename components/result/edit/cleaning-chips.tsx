import type { ComponentProps, ReactNode } from "react";
import type { AnswerCleaning } from "@/components/cleaning/answer-cleaning";
import { useModule } from "@/components/ui/use-module";
import type { Note } from "@/lib/present/messages";
import type { Result } from "@/lib/results/result";

const load = (): Promise<typeof import("@/components/cleaning/answer-cleaning")> =>
  import("@/components/cleaning/answer-cleaning");

type Props = ComponentProps<typeof AnswerCleaning>;

function Loaded(props: Props): ReactNode {
  const Cleaning = useModule(load)?.AnswerCleaning;
  return Cleaning && <Cleaning {...props} />;
}

/** Most answers have no cleaning and nothing to fix, and never load its code. */
export function CleaningChips(props: Props): ReactNode {
  const { cleaning, fixes } = props.result;
  return (cleaning || fixes?.[0]) && <Loaded {...props} />;
}

/** The notes that the chips and the fixes don't already say. */
export function notesBesideCleaning({ notes, fixes = [], cleaning, call }: Result): Note[] {
  const isChip = ({ code }: Note): boolean => code === "cleaned-for-answer" && !!cleaning && call.tool === "query";
  const isMerged = ({ code }: Note): boolean =>
    code === "groups-spelled-alike" && fixes.some(({ step }) => step.op === "merge");
  return notes.filter((note) => !isChip(note) && !isMerged(note) && !fixes.some(({ text }) => text === note.message));
}
