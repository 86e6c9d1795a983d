import { strFromU8, strToU8, type Unzipped } from "fflate";

/** A series of this colour is not drawn: it only lifts the next, or carries labels. */
export const UNSEEN = "FFFFFE";

export function rewrite(files: Unzipped, paths: RegExp, change: (xml: string) => string): void {
  for (const [path, bytes] of Object.entries(files))
    if (paths.test(path)) files[path] = strToU8(change(strFromU8(bytes)));
}

/** What the library has no option for: no fill at all, and categories named at the edge, clear of bars below zero. */
export function retouchCharts(files: Unzipped): void {
  rewrite(files, /\/charts\/chart\d+\.xml$/, (xml) =>
    xml
      .replaceAll(`<a:solidFill><a:srgbClr val="${UNSEEN}"/></a:solidFill>`, "<a:noFill/>")
      .replace(/(<c:catAx>.*?<c:tickLblPos val=")nextTo/s, "$1low"),
  );
}
