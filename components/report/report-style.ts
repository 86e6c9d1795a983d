export const REPORT_STYLE = `
:root { color-scheme: light; print-color-adjust: exact; }
body { max-width: 792px; margin: 0 auto; padding: 40px 16px; color: #1c1e21; overflow-wrap: anywhere;
  font: 14px/1.55 system-ui, -apple-system, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
h1 { margin: 0 0 6px; font-size: 26px; line-height: 1.25; }
h2 { margin: 0 0 6px; font-size: 16px; break-after: avoid; }
h2.part { margin: 34px 0 -8px; padding-bottom: 4px; border-bottom: 1px solid #e2e2de; color: #1c5fb8; font-size: 19px; }
sup { color: #5d6269; font-size: 10px; font-weight: 400; }
section { margin-top: 24px; }
p { margin: 6px 0; white-space: pre-wrap; }
.item { display: list-item; margin-block: 2px; }
.bold { font-weight: 600; }
.italic { font-style: italic; }
.strike { text-decoration: line-through; }
.code { font-family: monospace; }
.note, summary { margin: 2px 0; color: #5d6269; font-size: 12px; }
.lead, tr { break-inside: avoid; }
img { display: block; width: 100%; margin: 4px 0; }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 8px; margin: 10px 0; }
dl div { padding: 10px 12px; border-radius: 8px; background: #f4f6f9; }
dt { color: #5d6269; font-size: 12px; }
dd { margin: 0; font-size: 11.5px; }
.value { font-size: 20px; font-weight: 600; }
dd svg { width: 100%; height: 28px; margin-top: 6px; overflow: visible; }
dd path { fill: none; stroke: #2b6cbf; stroke-width: 1.5; vector-effect: non-scaling-stroke; }
.scroll { margin: 8px 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 12.5px; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
table.small { font-size: 10px; }
th, td { padding: 0.3em 0.6em; border-bottom: 1px solid #ebebe7; text-align: left; vertical-align: top; }
td:not(.number) { max-width: 20em; }
th { color: #5d6269; border-color: #b4b6b8; font-weight: 600; vertical-align: bottom; }
.total { background: #f4f6f9; font-weight: 600; }
.number { text-align: right; }
td.number { white-space: nowrap; }
pre { padding: 10px; border-radius: 6px; background: #f7f7f5; font-size: 12px; white-space: pre-wrap; }
/* Margin boxes of our own keep the browser from printing its address and the time there. */
@page { margin: 16mm; @top-left { content: ""; } @bottom-right { content: counter(page); color: #5d6269; font: 10px sans-serif; } }
@media print {
  body { max-width: none; padding: 0; }
  details:not([open]), .screen { display: none; }
  .scroll { overflow: visible; }
  img { max-height: 190mm; object-fit: contain; }
}`;
