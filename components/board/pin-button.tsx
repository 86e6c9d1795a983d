import { LayoutDashboard, Pin } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { editText } from "@/components/result/edit/text";
import { api, refresh, useApi } from "@/components/ui/api";
import { Button, buttonClass } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input, Select } from "@/components/ui/field";
import { useLocale, useText } from "@/components/ui/locale";
import type { BoardSummary } from "@/lib/boards/board";
import { readFilters } from "@/lib/plan/reading";
import type { Result } from "@/lib/results/result";
import { boardText } from "./text";

const MOST_TITLE = 200;
const NEW_BOARD = "";
const MOST_NAMED = 3;

/** `question` is the tile's title, where the result answers just that. Otherwise its columns and filters name it: never its figures. */
export function PinButton({ result, question }: { result: Result; question?: string }): ReactNode {
  const t = useText(boardText);
  const { where } = useText(editText);
  const locale = useLocale();
  const [open, setOpen] = useState(false);
  const [pinnedTo, setPinnedTo] = useState<string>();
  const [chosen, setChosen] = useState<string>();
  const boards = useApi<{ boards: BoardSummary[] }>(open ? "/api/boards" : null).data?.boards.filter(
    ({ owned }) => owned,
  );
  const target = chosen ?? boards?.[0]?.id ?? NEW_BOARD;

  /** A drill-down's title would otherwise pass for the whole table's. */
  function withFilters(subject: string): string {
    const { filters = [] } = result.plan ?? {};
    if (filters.length === 0) return subject;
    return where(subject, readFilters(filters, result.columns)[locale]);
  }
  const headings = (grouping: boolean): string[] =>
    result.columns
      .filter(({ group }) => (group !== undefined) === grouping)
      .slice(0, MOST_NAMED)
      .map(({ label, name }) => label ?? name);
  const title = question ?? withFilters(t.titleFrom(headings(false), headings(true)));

  async function pin(form: FormData): Promise<void> {
    const id = target || (await api<BoardSummary>("/api/boards", "POST", { title: form.get("board") })).id;
    setChosen(id);
    try {
      await api(`/api/boards/${id}/tiles`, "POST", { resultId: result.id, title: form.get("title") });
      setPinnedTo(id);
    } finally {
      await refresh("/api/boards");
    }
  }

  return (
    <>
      {pinnedTo && (
        <Link href={`/boards/${pinnedTo}`} className={buttonClass("quiet", true)}>
          <LayoutDashboard aria-hidden className="size-3.5 text-accent" />
          <span className="text-accent">{t.pinned}</span>
        </Link>
      )}
      <Button small look="quiet" icon={Pin} onClick={() => setOpen(true)}>
        {t.pin}
      </Button>
      {open && boards && (
        <FormDialog title={t.pinTitle} submitLabel={t.pin} onSubmit={pin} onClose={() => setOpen(false)}>
          <Field label={t.tileTitle} hint={t.pinHint}>
            <Input name="title" required maxLength={MOST_TITLE} defaultValue={title.slice(0, MOST_TITLE)} />
          </Field>
          {boards.length > 0 && (
            <Field label={t.board}>
              <Select value={target} onChange={(event) => setChosen(event.target.value)}>
                {boards.map((board) => (
                  <option key={board.id} value={board.id}>
                    {board.title}
                  </option>
                ))}
                <option value={NEW_BOARD}>{t.newBoard}</option>
              </Select>
            </Field>
          )}
          {target === NEW_BOARD && (
            <Field label={t.boardName}>
              <Input name="board" required maxLength={MOST_TITLE} defaultValue={boards.length ? "" : t.firstBoard} />
            </Field>
          )}
        </FormDialog>
      )}
    </>
  );
}
