import { Plus } from "lucide-react";
import { DropdownMenu, Popover } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { useAction } from "@/components/ui/api";
import { buttonClass } from "@/components/ui/button";
import { FLOATING, MenuItem } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { Chip, EditorPopover, type Part } from "./chip";

/** A part that can be added: through its form or, with none, at once by `add`. */
export type Addition = Part & { add?(): unknown };

type ChipRowProps = { label: string; parts: Part[]; additions: Addition[]; addLabel: string; after?: ReactNode };

export function ChipRow({ label, parts, additions, addLabel, after }: ChipRowProps): ReactNode {
  const { run, busy, error } = useAction();
  // By its kind, so that the form is applied to the call as it is by then.
  const [addingKind, setAddingKind] = useState<string>();
  const adding = additions.find(({ kind }) => kind === addingKind);
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const chosen = useRef<Addition>(undefined);
  const act = (work?: () => unknown): void => {
    // A second removal would be made from the plan as it was before the first.
    if (!busy) void run(async () => work?.());
  };
  const start = (addition?: Addition): void => (addition?.add ? act(addition.add) : setAddingKind(addition?.kind));
  const addClass = `${buttonClass("quiet", true)} h-6! gap-1! px-1.5!`;
  const face = (
    <>
      <Plus aria-hidden className="size-3" />
      {addLabel}
    </>
  );
  /** The form opens only once the menu has given the focus back, or it would close again at once. */
  function afterMenu(): void {
    const addition = chosen.current;
    chosen.current = undefined;
    if (addition) setTimeout(() => start(addition));
  }
  return (
    <fieldset aria-label={label} className="flex min-w-0 flex-wrap items-center gap-1">
      {parts.map((part, at) => (
        <Chip
          // biome-ignore lint/suspicious/noArrayIndexKey: a chip must keep the focus while its text changes
          key={part.kind + at}
          part={part}
          onRemove={
            part.remove &&
            (() => {
              act(part.remove);
              anchor?.focus({ preventScroll: true });
            })
          }
        />
      ))}
      <Popover.Root open={Boolean(adding)} onOpenChange={() => setAddingKind(undefined)}>
        {additions.length === 1 && (
          <Popover.Anchor asChild>
            <button
              type="button"
              ref={setAnchor}
              aria-haspopup="dialog"
              className={addClass}
              onClick={() => start(additions[0])}
            >
              {face}
            </button>
          </Popover.Anchor>
        )}
        {additions.length > 1 && (
          <DropdownMenu.Root modal={false}>
            <Popover.Anchor asChild>
              <DropdownMenu.Trigger ref={setAnchor} className={addClass}>
                {face}
              </DropdownMenu.Trigger>
            </Popover.Anchor>
            <DropdownMenu.Portal container={anchor?.closest("dialog")}>
              <DropdownMenu.Content
                align="start"
                sideOffset={4}
                collisionPadding={8}
                onCloseAutoFocus={afterMenu}
                className={`${FLOATING} p-1`}
              >
                {additions.map((addition) => (
                  <MenuItem
                    key={addition.kind}
                    icon={addition.icon}
                    onSelect={() => {
                      chosen.current = addition;
                    }}
                  >
                    {addition.kind}
                  </MenuItem>
                ))}
              </DropdownMenu.Content>
            </DropdownMenu.Portal>
          </DropdownMenu.Root>
        )}
        {adding && (
          <EditorPopover
            key={adding.kind}
            part={adding}
            anchor={anchor}
            close={() => setAddingKind((open) => (open === adding.kind ? undefined : open))}
          />
        )}
      </Popover.Root>
      {after}
      <Notice tone="error" className="w-full">
        {error}
      </Notice>
    </fieldset>
  );
}
