import { html } from './html.js';

/** Adds filtering, sorting and copying. The report reads well without it. */
export const SCRIPT = html`
document.documentElement.className = 'scripted';
const filter = document.getElementById('filter');
const applyFilter = () => {
  const wanted = filter.value.trim().toLowerCase();
  for (const part of document.querySelectorAll('[data-host]')) part.hidden = !part.dataset.host.includes(wanted);
  for (const list of document.querySelectorAll('.more')) list.open = wanted !== '';
};
filter.addEventListener('input', applyFilter);

function sortBy(heading) {
  const column = heading.cellIndex;
  const order = heading.getAttribute('aria-sort');
  const ascending = order ? order === 'descending' : column === 0;
  for (const other of heading.parentElement.cells) other.removeAttribute('aria-sort');
  heading.setAttribute('aria-sort', ascending ? 'ascending' : 'descending');
  const body = heading.closest('table').tBodies[0];
  const compare = (a, b) =>
    column === 0 ? a.dataset.host.localeCompare(b.dataset.host) : a.cells[column].dataset.value - b.cells[column].dataset.value;
  body.append(...[...body.rows].sort((a, b) => (ascending ? compare(a, b) : compare(b, a))));
}

async function copy(button) {
  const config = button.closest('.suggestion').querySelector('pre');
  getSelection().selectAllChildren(config);
  try {
    await navigator.clipboard.writeText(config.textContent);
    button.textContent = 'Copied';
  } catch {
    button.textContent = 'Selected';
  }
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target?.hidden) {
    filter.value = '';
    applyFilter();
  }
  if (!target?.dataset.host) return;
  for (const details of [target.closest('.more'), target.closest('details') ?? target.querySelector('details')]) {
    if (details) details.open = true;
  }
}

document.addEventListener('click', ({ target }) => {
  if (target.matches('thead button')) sortBy(target.parentElement);
  if (target.matches('.copy')) copy(target);
  if (target.matches('a[href^="#"]')) reveal(target.getAttribute('href'));
});
reveal(location.hash);
`;
