import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction } from "@/components/ui/api";
import { Input } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { datasetText } from "./text";

type SavedInputProps = {
  label: string;
  placeholder: string;
  stored: string;
  editable: boolean;
  onSave(text: string): Promise<unknown>;
};

/** Saves when it is left or on Enter. What was typed stays in it until it has been stored. */
export function SavedInput({ label, placeholder, stored, editable, onSave }: SavedInputProps): ReactNode {
  const t = useText(datasetText);
  const [draft, setDraft] = useState<string>();
  const [saved, setSaved] = useState(false);
  const { run, error } = useAction();
  if (!editable) return <p className="wrap-anywhere py-1.5 text-[13px] text-muted">{stored}</p>;

  async function save(): Promise<void> {
    if (draft === undefined) return;
    await onSave(draft.trim());
    setDraft((now) => (now === draft ? undefined : now));
    setSaved(true);
  }
  return (
    <div className="relative min-w-0">
      <Input
        aria-label={label}
        aria-invalid={error !== undefined}
        placeholder={placeholder}
        title={draft ?? stored}
        maxLength={500}
        className="w-full text-ellipsis pr-6 sm:not-focus:not-hover:placeholder:text-transparent"
        value={draft ?? stored}
        onChange={(event) => setDraft(event.target.value)}
        onFocus={() => setSaved(false)}
        onBlur={() => run(save)}
        onKeyDown={(event) => event.key === "Enter" && !event.nativeEvent.isComposing && run(save)}
      />
      {saved && draft === undefined && (
        <Check role="img" aria-label={t.saved} className="absolute top-2.25 right-1.5 size-3.5 text-good" />
      )}
      {error && (
        <p role="alert" className="mt-1 text-danger text-xs">
          {error}
        </p>
      )}
    </div>
  );
}
