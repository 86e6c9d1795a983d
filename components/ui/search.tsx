import { Search } from "lucide-react";
import type { ReactNode, Ref } from "react";
import { Input } from "./field";

export function matches(text: string, search: string): boolean {
  return text.toLowerCase().includes(search.trim().toLowerCase());
}

type SearchBoxProps = { label: string; value: string; onChange(value: string): void; ref?: Ref<HTMLInputElement> };

export function SearchBox({ label, value, onChange, ref }: SearchBoxProps): ReactNode {
  return (
    <div className="relative">
      <Search aria-hidden className="pointer-events-none absolute top-2.25 left-2 size-3.5 text-muted" />
      <Input
        ref={ref}
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        className="w-full pl-7"
      />
    </div>
  );
}
