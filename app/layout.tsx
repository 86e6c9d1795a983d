import { cookies, headers } from "next/headers";
import type { ReactNode } from "react";
import { LocaleProvider } from "@/components/ui/locale";
import { THEME_COOKIE } from "@/components/ui/theme";
import { DisabledUntilHydrated } from "@/components/ui/until-hydrated";
import { requestLocale } from "@/lib/present/request-locale";
import "@fontsource-variable/inter/wght.css";
import "./globals.css";

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const locale = requestLocale(await headers());
  return (
    <html lang={locale === "zh" ? "zh-CN" : "en"} data-theme={(await cookies()).get(THEME_COOKIE)?.value}>
      <head>
        {/* Not `metadata`, which would undo `useTitle` at each navigation. */}
        <title>Askframe</title>
      </head>
      <body>
        <LocaleProvider locale={locale}>
          <DisabledUntilHydrated>{children}</DisabledUntilHydrated>
        </LocaleProvider>
      </body>
    </html>
  );
}
