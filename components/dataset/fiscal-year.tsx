import type { ReactNode } from "react";
import { useAction } from "@/components/ui/api";
import { Field, Select } from "@/components/ui/field";
import { type TextCatalogue, useLocale, useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { range } from "@/lib/base/lists";
import type { DatasetDetail } from "@/lib/datasets/view";
import { saveMeanings } from "./save-meanings";

const fiscalText = {
  title: { en: "Fiscal year", zh: "财年" },
  hint: {
    en: "For fiscal years and quarters in questions, chips and boards.",
    zh: "提问、条件标签和看板中的财年与财季都以此为准。",
  },
  starts: { en: "Starts in", zh: "起始月份" },
} satisfies TextCatalogue;

export function FiscalYear({ dataset: { id, owned, meanings } }: { dataset: DatasetDetail }): ReactNode {
  const t = useText(fiscalText);
  const months = new Intl.DateTimeFormat(useLocale(), { month: "long", timeZone: "UTC" });
  const { run, error } = useAction();
  return (
    <Section title={t.title} hint={t.hint}>
      <Field label={t.starts}>
        <Select
          disabled={!owned}
          value={meanings.fiscalYearStart}
          onChange={({ target }) => {
            const fiscalYearStart = Number(target.value);
            void run(() => saveMeanings(id, () => ({ fiscalYearStart })));
          }}
        >
          {range(12, 1).map((month) => (
            <option key={month} value={month}>
              {months.format(Date.UTC(2001, month - 1))}
            </option>
          ))}
        </Select>
      </Field>
      <Notice tone="error">{error}</Notice>
    </Section>
  );
}
