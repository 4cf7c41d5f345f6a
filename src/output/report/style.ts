import { html } from './browser/markup.js';

export const STYLE = html`
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2230; --muted: #636c7d; --line: #e1e5eb;
  --inset: #f3f5f8; --link: #2456c4; --down: #0b6f8f; --good: #17784a; --warn: #96590a; --bad: #bd2c2c; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151b; --card: #1b2029; --ink: #e5e9f0; --muted: #98a2b3; --line: #2d3442; --inset: #232a35;
    --link: #8ab0ff; --down: #5cc8e8; --good: #58c98f; --warn: #edb25a; --bad: #ff8a84; }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
html { scroll-padding-top: calc(var(--header, 100px) + 12px); }
body { margin: 0; background: var(--page); color: var(--ink); font: 14px/1.5 system-ui, 'Segoe UI', Roboto, Arial, sans-serif;
  overflow-wrap: anywhere; }
main, header > div { max-width: 1120px; margin: auto; padding: 0 20px; }
main { padding-bottom: 48px; }
header { position: sticky; top: 0; z-index: 2; background: var(--card); border-bottom: 1px solid var(--line); }
header > div { display: flex; flex-wrap: wrap; align-items: center; gap: 0 20px; min-height: 48px; padding-block: 6px; }
header b { font-size: 16px; letter-spacing: -.02em; }
nav { display: flex; flex-wrap: wrap; gap: 0 16px; flex: 1; }
#filter { width: 250px; }
#filter-result { flex: 0 0 100%; margin: 0; text-align: right; font-weight: 600; }
nav a { color: var(--muted); }
input, select, .copy, .show-more { font: inherit; color: inherit; background: var(--card); border: 1px solid var(--line); border-radius: 6px; padding: 4px 10px; }
html:not(.scripted) :is(input, .controls, .copy, .show-more, .opener) { display: none; }
.unseen { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden; }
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
.note :is([data-show], b) { font-weight: 600; margin-right: 4px; }
.note p { margin: 2px 0; }
.controls { display: flex; flex-wrap: wrap; gap: 8px; margin-bottom: 8px; }
.controls input { flex: 0 1 260px; min-width: 0; }
.list-end { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 14px; margin: 0; padding: 6px 0; font-weight: 600; }
.flush { padding: 0; }
.flush .list-end { padding: 8px 18px; border-top: 1px solid var(--line); }

table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 7px 10px; text-align: right; white-space: nowrap; vertical-align: top; line-height: 24px; }
tr > :first-child, .shop, .text { text-align: left; white-space: normal; }
[data-rows] > * > tr > :first-child { padding-left: 18px; min-width: 170px; }
[data-rows] > * > tr > :last-child { padding-right: 18px; }
.shop { color: var(--muted); min-width: 200px; }
[data-rows] > tbody { border-top: 1px solid var(--line); }
tbody th { font-weight: 500; }
thead th { color: var(--muted); font-size: 12px; font-weight: 600; }
thead button, .opener { font: inherit; color: inherit; background: none; border: 0; padding: 0; }
[aria-sort] { color: var(--ink); }
[aria-sort='ascending'] button::after { content: ' ▲'; } [aria-sort='descending'] button::after { content: ' ▼'; }
.strong { font-weight: 600; }
.tag.down { color: var(--down); } .tag.up { color: var(--warn); }
.value { display: inline-block; min-width: 40px; }
.opener { color: var(--link); font-size: 13px; line-height: 24px; }
.opener span::after { content: ' ▸'; } .opener[aria-expanded='true'] span::after { content: ' ▾'; }
.details > td { padding-top: 0; padding-bottom: 12px; }
.spark { width: 84px; height: 24px; vertical-align: top; margin-right: 6px; color: var(--link); fill: currentColor; }
.spark path, .chart path { fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linejoin: round; }
.chart { margin: 6px 0 0; }
.chart svg { display: block; width: 100%; }
.chart g { fill: currentColor; } .chart g path { stroke-width: 2; }
.chart text { fill: var(--muted); font-size: 12px; } .chart .grid { color: var(--line); stroke-width: 1; }
.chart .own { color: var(--muted); stroke-dasharray: 5 4; }
.line-0 { color: var(--link); } .line-1 { color: #d9730d; } .line-2 { color: #1a9a8f; }
.line-3 { color: #b04ac7; } .line-4 { color: #d6457a; } .line-5 { color: #8a8f1a; }
figcaption p { display: flex; flex-wrap: wrap; gap: 0 16px; margin: 0; font-size: 12px; line-height: 20px; color: var(--muted); }
figcaption :is(b, bdi) { color: var(--ink); }
figcaption i { display: inline-block; width: 14px; margin-right: 6px; vertical-align: middle; border-top: 3px solid; }
figcaption i.own { border-top-style: dotted; }
.offers { margin: 0; padding: 6px 12px; list-style: none; background: var(--inset); border-radius: 8px; }
.offers li { display: grid; grid-template-columns: 110px 1fr 1fr; gap: 0 14px; }
.halves { display: flex; flex-wrap: wrap; gap: 8px 32px; align-items: start; font-size: 12px; }
.halves > * { flex: 1 1 300px; }
.runs { width: auto; } .runs :is(th, td) { padding: 0 4px; line-height: 20px; font-size: inherit; }
dl { margin: 0; line-height: 1.5; }
dt { font-weight: 600; margin-top: 4px; } dd { margin: 0; color: var(--muted); }

.host { margin-bottom: 8px; }
/* Spares the layout of a thousand cards while the page loads. */
html:not(.scripted) .host { content-visibility: auto; }
.host > summary > * { margin-right: 6px; }
.group { margin-top: 12px; }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)); gap: 10px; margin: 8px 0; }
.side, .suggestion { border: 1px solid var(--line); border-radius: 8px; padding: 4px 12px; }
.amount { font-size: 20px; font-weight: 600; margin-right: 4px; }
.suggestion > p:first-child { display: flex; justify-content: space-between; align-items: start; gap: 10px; }
.suggestion pre { margin: 8px 0; padding: 8px 10px; background: var(--inset); border-radius: 6px; white-space: pre-wrap; }
.copy { flex: none; padding: 1px 10px; font-size: 12px; }
.sample { border-top: 1px solid var(--line); padding: 6px 0; }
.sample summary .muted { margin-left: 8px; }

@media (max-width: 1120px) { .spark { display: none; } }
/* A table's row becomes a card that shows every cell, and its headings become a line of sort buttons. */
@media (max-width: 900px) {
  main, header > div { padding-inline: 12px; }
  header > div { padding-top: 8px; gap: 0 12px; }
  #filter { flex: 1 1 0; width: 0; }
  nav { order: 1; flex: 1 0 100%; min-width: 0; gap: 0 14px; padding: 4px 0; }
  nav a { padding: 2px 0; }
  #filter-result { order: 2; }
  input, select { font-size: 16px; }
  .controls select { flex: 1 1 140px; min-width: 0; }
  .controls input { flex: 1 1 200px; }
  h1 { font-size: 18px; }
  h2 small { display: block; margin: 0; }
  .card:not(.flush) { padding-inline: 12px; }
  .figure { flex-basis: 90px; }
  .note, .offers li { grid-template-columns: 1fr; }
  .offers li + li { margin-top: 6px; }
  table[data-rows], table[data-rows] > *, .details, .details > td { display: block; }
  table[data-rows] > * > tr { padding: 8px 12px; }
  table[data-rows] > * > tr:not(.details) { display: flex; flex-wrap: wrap; gap: 0 12px; }
  table[data-rows] > * > tr > :nth-child(n) { padding: 0; min-width: 0; text-align: left; white-space: normal; }
  table[data-rows] > thead > tr::before { content: 'Sort by'; color: var(--muted); font-size: 12px; line-height: 24px; }
  table[data-rows] > tbody > tr > :is(th, .shop) { flex: 0 0 100%; }
  table[data-rows] > tbody > tr > :empty { display: none; }
  [data-label]::before { content: attr(data-label) ' '; color: var(--muted); font-size: 12px; font-weight: 400; }
  .value { min-width: 0; }
  table[data-rows] > tbody { position: relative; }
  table[data-rows] > tbody > tr > th:nth-child(n) { padding-right: 72px; }
  .last { position: absolute; top: 8px; right: 12px; }
  .runs { font-size: 10px; } .runs :is(th, td) { padding: 0 2px; }
}
@media (max-height: 480px) { header { position: static; } }
@media print { header, .controls, .show-more { display: none; } }
`;
