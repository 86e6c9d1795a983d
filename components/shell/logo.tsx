import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="flex items-center gap-2 font-semibold text-[15px] tracking-tight">
      <svg aria-hidden="true" viewBox="0 0 24 24" className="size-6">
        <path d="M6 1h12a5 5 0 0 1 5 5v12a5 5 0 0 1-5 5H1V6a5 5 0 0 1 5-5Z" className="fill-accent" />
        <path d="M7.5 17v-4M12 17V7M16.5 17v-7" strokeWidth="2.4" strokeLinecap="round" className="stroke-on-accent" />
      </svg>
      Askframe
    </span>
  );
}
