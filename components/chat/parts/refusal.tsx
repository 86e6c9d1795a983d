import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { unique } from "@/lib/base/lists";
import type { ColumnRef } from "@/lib/datasets/meanings";
import type { DatasetDetail } from "@/lib/datasets/view";
import { splitAtSpans } from "../spans";
import { Suggestions } from "./suggestions";
import { partText } from "./text";
import type { PartProps } from "./turn-props";

const MOST_WORDS = 3;

export function Refusal({ data, session, turn, dataset, last }: PartProps<"refusal">): ReactNode {
  const { eventId, message, question, unknown, suggestions } = data;
  const pieces = splitAtSpans(question, unknown);
  const words = unique(pieces.filter(({ marked }) => marked).map(({ text }) => text));
  return (
    <div className="wrap-anywhere flex flex-col gap-3 rounded-xl border bg-surface p-4">
      <p>{message}</p>
      {words.length > 0 && (
        <blockquote className="border-l-2 pl-3 text-muted">
          {pieces.map(({ text, start, marked }) => (marked ? <mark key={start}>{text}</mark> : text))}
        </blockquote>
      )}
      {last && !turn.busy && (
        <>
          {words.slice(0, MOST_WORDS).map((word) => (
            <DefineWord
              key={word}
              word={word}
              dataset={dataset}
              onDefine={(column) => session.act({ type: "define", eventId, word, ...column }, turn.key)}
            />
          ))}
          <Suggestions questions={suggestions} session={session} />
        </>
      )}
    </div>
  );
}

type DefineWordProps = { word: string; dataset: DatasetDetail; onDefine(column: ColumnRef): void };

function DefineWord({ word, dataset: { tables }, onDefine }: DefineWordProps): ReactNode {
  const t = useText(partText);
  const [chosen, setChosen] = useState("");
  return (
    <div className="flex flex-wrap items-center gap-2 text-[13px]">
      <span aria-hidden>{t.whichColumn(word)}</span>
      <Select aria-label={t.whichColumn(word)} value={chosen} onChange={(event) => setChosen(event.target.value)}>
        <option value="">{t.chooseColumn}</option>
        {tables.map(({ name: table, columns }) => (
          <optgroup key={table} label={table}>
            {columns.map(({ name: column }) => (
              <option key={column} value={JSON.stringify({ table, column })}>
                {column}
              </option>
            ))}
          </optgroup>
        ))}
      </Select>
      {chosen && (
        <Button look="primary" onClick={() => onDefine(JSON.parse(chosen))}>
          {t.remember}
        </Button>
      )}
    </div>
  );
}
