"use client";

import { createContext, type ReactNode, useContext, useMemo } from "react";
import type { Bilingual, Locale } from "@/lib/present/locale";

const LocaleContext = createContext<Locale>("en");

export function LocaleProvider({ locale, children }: { locale: Locale; children: ReactNode }): ReactNode {
  return <LocaleContext value={locale}>{children}</LocaleContext>;
}

export function useLocale(): Locale {
  return useContext(LocaleContext);
}

/** The words of one part of the page, kept in a `text.ts` beside its components. */
export type TextCatalogue = Record<string, Bilingual | ((...args: never[]) => Bilingual)>;
export type Text<Catalogue> = {
  [Key in keyof Catalogue]: Catalogue[Key] extends (...args: infer Args) => Bilingual
    ? (...args: Args) => string
    : string;
};

export function textIn<Catalogue extends TextCatalogue>(catalogue: Catalogue, locale: Locale): Text<Catalogue> {
  const entries = Object.entries(catalogue).map(([key, entry]) => [
    key,
    typeof entry === "function" ? (...args: never[]) => entry(...args)[locale] : entry[locale],
  ]);
  return Object.fromEntries(entries);
}

export function useText<Catalogue extends TextCatalogue>(catalogue: Catalogue): Text<Catalogue> {
  const locale = useLocale();
  return useMemo(() => textIn(catalogue, locale), [catalogue, locale]);
}
