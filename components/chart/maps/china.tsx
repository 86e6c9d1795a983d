import type { ReactNode } from "react";
import { Surface } from "recharts";
import { useLocale } from "@/components/ui/locale";
import { placesOf } from "@/lib/present/places/places";
import { textWidth } from "../labels";
import { Label } from "../layers/axes";
import { inkOn, LAND, MUTED } from "../palette";
import { type Kind, markId, type PanelProps } from "../plot";
import { shortNumber } from "../scale";
import { placesKind, shadedPlaces } from "./shading";

/** Tiles of one size, near their neighbours: Beijing and Shanghai show as well as Xinjiang, and no border is drawn. */
const GRID = [
  ".. .. .. .. .. .. .. HL",
  ".. .. .. NM BJ .. LN JL",
  "XJ GS NX SX HE TJ .. ..",
  "XZ QH SN HA AH SD .. ..",
  ".. SC CQ HB JX JS SH ..",
  ".. YN GZ HN FJ ZJ .. ..",
  ".. .. GX GD HK .. TW ..",
  ".. .. HI MO .. .. .. ..",
].map((line) => line.split(" "));
const MOST_TILE_WIDTH = 82;

function Tiles({ plot, panel, index, width, height }: PanelProps): ReactNode {
  const locale = useLocale();
  const tile = { width: Math.min(width / GRID.length, MOST_TILE_WIDTH), height: height / GRID.length };
  const size = { width: tile.width - 3, height: tile.height - 3 };
  const left = (width - tile.width * GRID.length) / 2;
  const shaded = shadedPlaces("china", plot, panel.series[0]?.points);
  const rank = (id: string): number => shaded.findIndex((place) => place.id === id);
  const places = placesOf("china").toSorted((a, b) => rank(a.id) - rank(b.id));
  // On a narrow screen only Chinese names fit.
  const named = locale === "zh" || size.width >= textWidth("Guangdong");
  return (
    <Surface width={width} height={height}>
      {places.map((place) => {
        const row = GRID.findIndex((line) => line.includes(place.id));
        const column = GRID[row]?.indexOf(place.id) ?? 0;
        const { at = 0, point } = shaded[rank(place.id)] ?? {};
        const text = { x: size.width / 2, room: size.width + 2, fill: point?.color ? inkOn(point.color) : MUTED };
        const figures = point ? [3, 2].map((digits) => shortNumber(point.value, panel.measure, locale, digits)) : [];
        const figure = figures.find((each) => textWidth(each) <= text.room);
        return (
          <g key={place.id} transform={`translate(${left + column * tile.width} ${row * tile.height})`}>
            <rect data-mark={point && markId(index, 0, at)} {...size} rx={4} fill={point?.color ?? LAND} />
            <Label {...text} y={size.height / 2 - (figure ? 7 : 0)} text={named ? place[locale] : place.code} />
            {figure && <Label {...text} y={size.height / 2 + 7} text={figure} />}
          </g>
        );
      })}
    </Surface>
  );
}

export const china: Kind = {
  ...placesKind("china", () => true),
  draw: (props) => <Tiles {...props} />,
  height: () => GRID.length * 40,
};
