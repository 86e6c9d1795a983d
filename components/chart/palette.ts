// Colours are literal, light then dark, so that a chart saved as a file needs no style sheet.

const pair = (light: string, dark: string): string => `light-dark(${light}, ${dark})`;

export const INK = pair("#1c1e21", "#e9eaec");
export const MUTED = pair("#5d6269", "#a1a7af");
export const GRID = pair("#ebebe7", "#2b2e33");
export const BASELINE = pair("#b4b6b8", "#555a61");
export const SURFACE = pair("#ffffff", "#1b1d20");
export const NEUTRAL = pair("#8f959c", "#7b828a");

export const PRIMARY = pair("#2b6cbf", "#5b9bea");
/** Against blue, orange stays distinct with every common colour blindness, where red and green don't. */
export const OPPOSITE = pair("#e08700", "#f0a63c");

/** Okabe and Ito's hues, moved in lightness until any two differ under each kind of colour blindness. */
const SERIES = [
  PRIMARY,
  OPPOSITE,
  pair("#36baa0", "#a2fde4"),
  pair("#792255", "#975172"),
  pair("#64d2ff", "#68ccff"),
  pair("#b34600", "#e06445"),
  pair("#a08dea", "#765bc6"),
  pair("#dbc542", "#ffe548"),
];
export const MOST_SERIES = SERIES.length;

export function seriesColor(index: number): string {
  return SERIES[index] ?? NEUTRAL;
}

/** Viridis without its ends, one of which would vanish in each theme. */
const RAMP = ["#5a3d9a", "#44599f", "#31729b", "#258a92", "#22a388", "#4dba70", "#8ecb45", "#d3cf22"];

/** For series that stand for rising numbers. */
export function rampColor(index: number, count: number): string {
  return RAMP[Math.round((index / Math.max(1, count - 1)) * (RAMP.length - 1))] ?? NEUTRAL;
}

/** A tile's shade. Either side of zero has its own hue. Under `figures`, the deepest still lets the ink be read. */
export function tint(
  value: number,
  low: number,
  high: number,
  figures: boolean,
): { fill: string; fillOpacity: number } {
  const depth = low < 0 ? Math.abs(value) / Math.max(-low, high) : (value - low) / (high - low || 1);
  return { fill: value < 0 ? OPPOSITE : PRIMARY, fillOpacity: 0.07 + Math.min(1, depth) * (figures ? 0.63 : 0.93) };
}

/** From least to most, for places on a map. */
export const BLUES = [
  pair("#dbe8f7", "#273d5c"),
  pair("#adcaec", "#2e5386"),
  pair("#74a4dd", "#386db0"),
  pair("#3f7cc8", "#5b9bea"),
  pair("#1c4b8c", "#a9cdf8"),
];
export const ORANGES = [pair("#fbdfb3", "#5c4320"), OPPOSITE];
export const LAND = pair("#f0f0ed", "#282b2f");
/** For bars under a line, and for those of them that matter less. */
export const PALE = pair("#9dc0ea", "#35609a");
export const FAINT = pair("#dde3ea", "#353a42");

/** Black or white, whichever can be read on this colour in each theme. */
export function inkOn(color: string): string {
  const [light = "", dark = light] = (color.match(/#\w+/g) ?? []).map((hex) => {
    const [red = 0, green = 0, blue = 0] = (hex.match(/\w\w/g) ?? []).map(
      (part) => (Number.parseInt(part, 16) / 255) ** 2.2,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2 ? "#111315" : "#ffffff";
  });
  return pair(light, dark);
}

export function inLightTheme(markup: string): string {
  return markup.replace(/light-dark\((#\w+), #\w+\)/g, "$1");
}
