/** Holds `light` or `dark`; without it the page follows the system. */
export const THEME_COOKIE = "askframe-theme";
