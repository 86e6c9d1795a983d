const UNITS: Record<string, number> = {
  千: 1e3,
  万: 1e4,
  十万: 1e5,
  百万: 1e6,
  千万: 1e7,
  亿: 1e8,
  thousand: 1e3,
  "000": 1e3,
  million: 1e6,
  billion: 1e9,
};

export type Unit = { written: string; factor: number; symbol?: string };

/** What a title such as "单位：万元" or "in thousands" says of the figures. */
export function unitIn(title: string): Unit | undefined {
  const chinese =
    /(?:单位\s*[:：]\s*(?:人民币)?|[（(](?=[^）)]{0,2}元[）)]))([十百千]?万|千|亿)?(美?元|[人吨件台个户])/.exec(title);
  if (chinese) {
    const [, size = "", thing = ""] = chinese;
    return { written: size + thing, factor: UNITS[size] ?? 1, symbol: { 元: "¥", 美元: "$" }[thing] };
  }
  const [written, symbol, size = ""] =
    /(?:\bin |\(|(?=[$£€]))([$£€])? ?'?(thousand|million|billion|000)s?\b/i.exec(title) ?? [];
  return written
    ? { written: written.replace(/^(in |\()/i, ""), factor: UNITS[size.toLowerCase()] ?? 1, symbol }
    : undefined;
}
