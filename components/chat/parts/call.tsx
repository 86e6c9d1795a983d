import type { ReactNode } from "react";
import { PinButton } from "@/components/board/pin-button";
import { SaveAsTable } from "@/components/dataset/save-as-table";
import { ResultCard } from "@/components/result/result-card";
import { useText } from "@/components/ui/locale";
import type { ToolCall } from "@/lib/tools/tool";
import { partsOf } from "../session/turns";
import { Failure } from "./failure";
import { partText } from "./text";
import type { PartProps } from "./turn-props";

export function Call({ data: { eventId, author, result, failure }, session, turn }: PartProps<"call">): ReactNode {
  const t = useText(partText);
  function run(call: ToolCall, how: "edit" | "drill"): Promise<void> {
    if (how === "drill") return session.run({ type: "run", call });
    return session.run({ type: "run", call, replaces: eventId }, turn.key);
  }
  if (result) {
    const wholeAnswer = author !== "user" && partsOf(turn, "call").filter((call) => call.result).length === 1;
    const pin = <PinButton key={result.id} result={result} question={wholeAnswer ? turn.question : undefined} />;
    const actions = (
      <>
        <SaveAsTable key={`save ${result.id}`} result={result} />
        {pin}
      </>
    );
    return <ResultCard result={result} onRun={run} actions={actions} />;
  }
  if (!failure) return null;
  const mend = failure.canMend && !turn.busy ? () => session.act({ type: "mend", eventId }, turn.key) : undefined;
  return <Failure message={failure.message} retryLabel={t.mend} retryHint={t.mendHint} onRetry={mend} />;
}
