export const REPORT_STYLE = `
:root { color-scheme: light; }
body { max-width: 792px; margin: 0 auto; padding: 40px 16px; color: #1c1e21; overflow-wrap: anywhere;
  font: 14px/1.55 system-ui, -apple-system, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
h1 { margin: 0; font-size: 26px; line-height: 1.25; }
h2 { margin: 0 0 6px; padding-top: 22px; border-top: 1px solid #e2e2de; font-size: 16px; break-after: avoid; }
section { margin-top: 22px; }
p { margin: 6px 0; white-space: pre-wrap; }
.note, summary { color: #5d6269; font-size: 12px; }
.lead, tr, dl div { break-inside: avoid; }
img { display: block; width: 100%; margin: 4px 0; }
dl { display: flex; flex-wrap: wrap; gap: 8px; margin: 10px 0; }
dl div { flex: 1 1 auto; min-width: 100px; padding: 10px 14px; border: 1px solid #e2e2de; border-radius: 8px; }
dt { color: #5d6269; font-size: 12px; }
dd { margin: 0; font-size: 22px; font-weight: 600; }
.scroll { margin: 8px 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 12.5px; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
th, td { padding: 4px 8px; border-bottom: 1px solid #ebebe7; text-align: left; vertical-align: top; }
th { color: #5d6269; border-color: #b4b6b8; font-weight: 600; }
.number { text-align: right; }
td.number { white-space: nowrap; }
pre { padding: 10px; border-radius: 6px; background: #f7f7f5; font-size: 12px; white-space: pre-wrap; }
@page { margin: 16mm; }
@media print {
  body { max-width: none; padding: 0; }
  details:not([open]) { display: none; }
  .scroll { overflow: visible; }
  img { max-height: 190mm; object-fit: contain; }
  .wide { font-size: 8px; overflow-wrap: anywhere; }
  .wide th, .wide td { padding: 2px 3px; white-space: normal; }
}`;
