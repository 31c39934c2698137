// A statement's rows, a few hundred at a time.
import { showCell } from '../cells.js';
import { h, problem } from '../dom.js';
import { count } from '../format.js';
import { dialog } from './parts.js';

const ROWS_AT_A_TIME = 500;
const CHARACTERS_SHOWN = 200;

function cell(value, column, zone) {
  if (value === null) return h(`td.null.${alignment(column)}`, 'NULL');
  const text = showCell(value, column, zone);
  const onclick = () => (text.length > 40 || text.includes('\n')) && dialog(column.name, h('pre.code', text));
  return h(`td.${alignment(column)}`, { onclick }, text.slice(0, CHARACTERS_SHOWN));
}

const alignment = ({ type }) => (type === 'fixed' || type === 'real' ? 'number' : '');

/** @param {import('../session.js').Result} result */
export function grid(result, zone) {
  const body = h('tbody');
  const more = h('button.more', { hidden: true, onclick: extend });
  async function extend() {
    more.disabled = true;
    try {
      if (body.rows.length === result.rows.length && result.rows.length < result.total) await result.more();
      for (const row of result.rows.slice(body.rows.length, body.rows.length + ROWS_AT_A_TIME)) {
        body.append(h('tr', h('th', count(body.rows.length + 1)), row.map((value, at) => cell(value, result.columns[at], zone))));
      }
      more.textContent = `Show more of the ${count(result.total)} rows`;
      more.hidden = body.rows.length === result.total;
      more.disabled = false;
    } catch (error) {
      more.replaceWith(problem(error));
    }
  }
  const titles = result.columns.map((column) => h(`th.${alignment(column)}`, column.name));
  const element = h('.grid', h('table', h('thead', h('tr', h('th'), titles)), body), more);
  extend();
  return element;
}
