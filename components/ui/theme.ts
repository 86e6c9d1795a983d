/** With any value but `light` or `dark`, the page follows the system. */
export const THEME_COOKIE = "askframe-theme";
