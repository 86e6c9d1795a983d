import clsx from "clsx";
import { Languages, Monitor, Moon, Settings, Sun, SunMoon } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button, buttonClass, IconButton } from "@/components/ui/button";
import { useLocale, useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import { THEME_COOKIE } from "@/components/ui/theme";
import { LOCALE_COOKIE } from "@/lib/present/locale";
import { AccountMenu } from "./account-menu";
import { shellText } from "./text";

const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;
const THEMES = [
  { theme: "system", icon: Monitor },
  { theme: "light", icon: Sun },
  { theme: "dark", icon: Moon },
] as const;
/** Each language is offered in its own words, for those who can't read the current one. */
const OTHER_LANGUAGE = { en: { locale: "zh", name: "中文" }, zh: { locale: "en", name: "English" } };

function remember(cookie: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `${cookie}=${value}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
}

function chooseTheme(theme: string): void {
  remember(THEME_COOKIE, theme);
  document.documentElement.dataset.theme = theme;
}

function chooseLanguage(locale: string): void {
  remember(LOCALE_COOKIE, locale);
  // Stored sentences are worded by the server, so all that is shown must be read again.
  location.reload();
}

export function Preferences(): ReactNode {
  const t = useText(shellText);
  const other = OTHER_LANGUAGE[useLocale()];
  return (
    <div className="flex items-center border-t p-2">
      <Link href="/settings" prefetch={false} className={clsx(buttonClass("quiet", true), "mr-auto")}>
        <Settings aria-hidden className="size-3.5" />
        {t.settings}
      </Link>
      <Button look="quiet" small icon={Languages} lang={other.locale} onClick={() => chooseLanguage(other.locale)}>
        {other.name}
      </Button>
      <Menu trigger={<IconButton icon={SunMoon} label={t.theme} />}>
        {THEMES.map(({ theme, icon }) => (
          <MenuItem key={theme} icon={icon} onSelect={() => chooseTheme(theme)}>
            {t[theme]}
          </MenuItem>
        ))}
      </Menu>
      <AccountMenu />
    </div>
  );
}
