import { FileDown } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import type { Part } from "../session/turns";
import { Approval } from "./approval";
import { BoardCard } from "./board-card";
import { Call } from "./call";
import { Choice } from "./choice";
import { Failure } from "./failure";
import { Prose } from "./prose";
import { Refusal } from "./refusal";
import { partText } from "./text";
import type { TurnProps } from "./turn-props";

export function PartView({ part, ...props }: TurnProps & { part: Part }): ReactNode {
  const t = useText(partText);
  const { session, turn, canRetry } = props;
  const retry = (): unknown => session.act({ type: "retry", turnId: turn.about?.turnId }, turn.key);
  switch (part.type) {
    case "data-call":
      return <Call {...props} data={part.data} />;
    case "data-prose":
      return <Prose {...part.data} />;
    case "data-choice":
      return <Choice {...props} data={part.data} />;
    case "data-refusal":
      return <Refusal {...props} data={part.data} />;
    case "data-approval":
      return <Approval {...props} data={part.data} />;
    case "data-note":
      return <Notice>{part.data.message}</Notice>;
    case "data-failure":
      return (
        <Failure
          quiet={part.data.code === "stopped"}
          message={part.data.message}
          onRetry={canRetry && !turn.busy ? retry : undefined}
        />
      );
    case "data-board":
      return <BoardCard {...part.data} />;
    case "data-report":
      return (
        <Button icon={FileDown} className="self-start" onClick={() => history.replaceState(null, "", part.data.href)}>
          {t.downloadReport}
        </Button>
      );
    default:
      return null;
  }
}
