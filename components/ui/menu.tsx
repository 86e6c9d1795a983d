"use client";

import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useState } from "react";
import { useModule } from "./use-module";

const loadDropdown = (): Promise<typeof import("./dropdown")> => import("./dropdown");

export const FLOATING = "z-50 max-w-[calc(100vw-1rem)] rounded-lg border bg-surface text-[13px] shadow-lg";

type MenuProps = { trigger: ReactElement<ComponentProps<"button">>; children: ReactNode };

/** `trigger` is a button. */
export function Menu({ trigger, children }: MenuProps): ReactNode {
  const DropdownMenu = useModule(loadDropdown)?.DropdownMenu;
  // The button is made anew once the module has come, perhaps in the middle of a click.
  const [pressedEarly, setPressedEarly] = useState(false);
  const [focusedEarly, setFocusedEarly] = useState(false);
  if (!DropdownMenu) {
    return cloneElement(trigger, {
      onPointerDown: () => setPressedEarly(true),
      onClick: () => setPressedEarly(true),
      onFocus: () => setFocusedEarly(true),
      onBlur: () => setFocusedEarly(false),
    });
  }
  return (
    <DropdownMenu.Root modal={false} defaultOpen={pressedEarly}>
      <DropdownMenu.Trigger asChild autoFocus={focusedEarly}>
        {trigger}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className={clsx(FLOATING, "max-h-96 min-w-40 overflow-y-auto p-1")}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

type MenuItemProps = {
  icon?: LucideIcon;
  danger?: boolean;
  /** Makes it a check box. */
  checked?: boolean;
  className?: string;
  onSelect(event: Event): void;
  children: ReactNode;
};

export function MenuItem({ icon: Icon, danger, checked, className, onSelect, children }: MenuItemProps): ReactNode {
  const DropdownMenu = useModule(loadDropdown)?.DropdownMenu;
  if (!DropdownMenu) return null;
  return (
    <DropdownMenu.Item
      onSelect={onSelect}
      {...(checked !== undefined && { role: "menuitemcheckbox", "aria-checked": checked })}
      className={clsx(
        "flex cursor-pointer items-center gap-2 rounded px-2 py-1.5 outline-none data-highlighted:bg-sunken",
        danger && "text-danger",
        className,
      )}
    >
      {Icon && <Icon aria-hidden className="size-3.5 shrink-0" />}
      {children}
    </DropdownMenu.Item>
  );
}
