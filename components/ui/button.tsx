import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

const LOOKS = {
  primary: "bg-accent text-on-accent hover:bg-accent-hover",
  plain: "border bg-surface hover:bg-sunken",
  quiet: "text-muted hover:bg-line/50 hover:text-ink",
  danger: "bg-danger text-on-accent hover:bg-danger-hover",
};
const BASE = "inline-flex shrink-0 items-center justify-center rounded-md transition-colors disabled:opacity-50";
type Look = keyof typeof LOOKS;

/** For a link that should look like a button. */
export function buttonClass(look: Look = "plain", small = false): string {
  const size = small ? "h-7 px-2 text-xs" : "h-8 px-3 text-[13px]";
  return clsx(BASE, "gap-1.5 whitespace-nowrap font-medium", size, LOOKS[look]);
}

type ButtonProps = ComponentProps<"button"> & { look?: Look; small?: boolean; icon?: LucideIcon; busy?: boolean };

export function Button({ look, small, icon, busy, disabled, className, children, ...props }: ButtonProps): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button type="button" disabled={disabled || busy} className={clsx(buttonClass(look, small), className)} {...props}>
      {Icon && <Icon aria-hidden className={clsx("size-3.5", busy && "animate-spin")} />}
      {children}
    </button>
  );
}

type IconButtonProps = ComponentProps<"button"> & { look?: Look; icon: LucideIcon; label: string };

export function IconButton({ look = "quiet", icon: Icon, label, className, ...props }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, "size-7", LOOKS[look], className)}
      {...props}
    >
      <Icon aria-hidden className="size-4" />
    </button>
  );
}
