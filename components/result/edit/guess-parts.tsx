import { Lightbulb } from "lucide-react";
import { saveMeanings } from "@/components/dataset/save-meanings";
import { api } from "@/components/ui/api";
import { Checkbox } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { rowFacts } from "@/lib/datasets/row-facts";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { Guess } from "@/lib/tools/outline";
import { draftForm, type Part } from "./chip";
import { editText } from "./text";

/** Tells the dataset that a guess was wrong, as its Meanings tab would. */
async function withdraw(datasetId: string, { table, column, per }: Guess): Promise<void> {
  const { tables } = await api<DatasetDetail>(`/api/datasets/${datasetId}`);
  const kind = per ? "repeats" : "lists";
  await saveMeanings(datasetId, (meanings) => {
    const kept = rowFacts({ tables, meanings }, table)[kind].filter((fact) => fact.column !== column);
    const said = meanings.rows.find((one) => one.table === table);
    return { rows: [...meanings.rows.filter((one) => one !== said), { ...said, table, [kind]: kept }] };
  });
}

/** A chip for each guess about rows that shapes a figure. */
export function useGuessParts(datasetId: string, guesses: Guess[], runAgain: () => Promise<void>): Part[] {
  const t = useText(editText);
  return guesses.map((guess) => {
    const text = guess.per ? t.countedOnce(guess.column, guess.per) : t.byItem(guess.column);
    return {
      kind: t.guess,
      icon: Lightbulb,
      text,
      form: draftForm({
        value: true,
        editor: (holds, onChange) => (
          <Checkbox
            label={text}
            hint={t.guessHint}
            checked={holds}
            onChange={({ target }) => onChange(target.checked)}
          />
        ),
        apply: (holds) => holds || withdraw(datasetId, guess).then(runAgain),
      }),
    };
  });
}
