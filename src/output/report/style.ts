import { html } from './html.js';

export const STYLE = html`
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2230; --muted: #636c7d; --line: #e1e5eb;
  --inset: #f3f5f8; --link: #2456c4; --good: #17784a; --warn: #96590a; --bad: #bd2c2c; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151b; --card: #1b2029; --ink: #e5e9f0; --muted: #98a2b3; --line: #2d3442; --inset: #232a35;
    --link: #8ab0ff; --good: #58c98f; --warn: #edb25a; --bad: #ff8a84; }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
html { scroll-padding-top: 64px; }
body { margin: 0; background: var(--page); color: var(--ink); font: 14px/1.5 system-ui, 'Segoe UI', Roboto, Arial, sans-serif;
  overflow-wrap: anywhere; }
main, header > div { max-width: 1120px; margin: auto; padding: 0 20px; }
main { padding-bottom: 48px; }
header { position: sticky; top: 0; z-index: 2; background: var(--card); border-bottom: 1px solid var(--line); }
header > div { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 20px; min-height: 48px; }
header b { font-size: 16px; letter-spacing: -.02em; }
nav { display: flex; gap: 16px; flex: 1 0 auto; }
nav a { color: var(--muted); }
input, .copy { font: inherit; color: inherit; background: var(--card); border: 1px solid var(--line); border-radius: 6px; padding: 4px 10px; }
html:not(.scripted) :is(input, .copy) { display: none; }
h1 { font-size: 22px; letter-spacing: -.02em; margin: 22px 0 0; }
h2 { font-size: 16px; margin: 26px 0 8px; }
h2 small { font-size: 13px; font-weight: 400; color: var(--muted); margin-left: 8px; }
h3 { font-size: 12px; text-transform: uppercase; letter-spacing: .05em; color: var(--muted); margin: 18px 0 4px; }
p { margin: 6px 0; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
code, pre { font: 12px/1.5 ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace; }
summary, button { cursor: pointer; }
summary::marker { color: var(--muted); font-size: 11px; }
.muted { color: var(--muted); } .good { color: var(--good); } .warn { color: var(--warn); } .bad { color: var(--bad); }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 12px 18px; }
.empty { color: var(--muted); }
.tag { display: inline-block; padding: 0 8px; border-radius: 5px; font-size: 12px; line-height: 20px; font-weight: 500;
  white-space: nowrap; background: color-mix(in srgb, currentColor 10%, transparent); }

#totals { margin-top: 14px; }
.figures { display: flex; flex-wrap: wrap; gap: 8px 16px; }
.figure { flex: 1 0 110px; }
.figure b { display: block; font-size: 28px; line-height: 1.25; letter-spacing: -.02em; }
.bar { display: flex; gap: 2px; height: 8px; margin-top: 14px; border-radius: 4px; overflow: hidden; }
.bar i { min-width: 3px; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 18px; color: var(--muted); font-size: 13px; margin: 8px 0 0; }
.legend span:first-child { margin-right: auto; }
.legend i { display: inline-block; width: 8px; height: 8px; border-radius: 2px; margin-right: 6px; }
i.accepted { background: #2fa56b; } i.quarantined { background: #eba937; } i.duplicate { background: #9db4dd; }
i.notAProduct { background: #c3c9d4; } i.blocked { background: #a23a8b; } i.gone { background: #6d7686; }
i.disallowed { background: #8f7fd0; } i.failed { background: #d94a45; }
.note { display: grid; grid-template-columns: 132px 1fr; align-items: start; justify-items: start; margin: 0; padding: 4px 0; }
.note a { font-weight: 600; margin-right: 4px; }
.more summary { color: var(--link); padding: 4px 0; }

.scroll { padding: 0; max-height: 560px; overflow: auto; }
table { width: 100%; min-width: 720px; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 7px 12px; text-align: right; white-space: nowrap; vertical-align: top; line-height: 24px; }
tr > :first-child { text-align: left; white-space: normal; padding-left: 18px; min-width: 220px; }
tr > :last-child { padding-right: 18px; }
#changes tr > :is(:nth-child(2), :nth-child(3)) { text-align: left; }
tbody tr { border-top: 1px solid var(--line); }
tbody th { font-weight: 500; }
tr:target { background: var(--inset); }
thead th { position: sticky; top: 0; background: var(--card); color: var(--muted); font-size: 12px; font-weight: 600; }
thead button { font: inherit; color: inherit; background: none; border: 0; padding: 0; }
[aria-sort='ascending'] button::after { content: ' ▲'; } [aria-sort='descending'] button::after { content: ' ▼'; }
.value { display: inline-block; min-width: 44px; }
.move { margin-right: 10px; }
.spark { width: 84px; height: 24px; vertical-align: top; color: var(--link); fill: currentColor; }
td:nth-child(5) .spark { color: var(--good); } td:nth-child(6) .spark { color: var(--warn); }
.spark polygon { opacity: .1; }
.spark polyline { fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linejoin: round; }
dl { margin: 4px 0; max-width: 420px; font-size: 12px; font-weight: 400; line-height: 1.5; }
dt { font-weight: 600; margin-top: 4px; } dd { margin: 0; color: var(--muted); }

.host { margin-bottom: 8px; }
.host > summary > * { margin-right: 6px; }
.group { margin-top: 12px; }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)); gap: 10px; margin: 8px 0; }
.side, .suggestion { border: 1px solid var(--line); border-radius: 8px; padding: 4px 12px; }
.side code { color: var(--muted); }
.amount { font-size: 20px; font-weight: 600; margin-right: 4px; }
.suggestion pre { clear: both; margin: 8px 0; padding: 8px 10px; background: var(--inset); border-radius: 6px; white-space: pre-wrap; }
.copy { float: right; padding: 1px 10px; font-size: 12px; }
.sample { border-top: 1px solid var(--line); padding: 6px 0; }
.sample summary .muted { margin-left: 8px; }
@media (max-width: 640px) {
  header { position: static; padding: 8px 0; }
  .note { grid-template-columns: 1fr; }
  table { min-width: 0; }
  th, td { padding: 7px 6px; }
  tr > :first-child { min-width: 150px; }
  .spark, #changes tr > :is(:nth-child(2), :nth-child(3)) { display: none; }
}
@media print { header { display: none; } .scroll { max-height: none; } }
`;
