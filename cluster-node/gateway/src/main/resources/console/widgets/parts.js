// The pieces that most pages are made of.
import { h } from '../dom.js';
import { words } from '../format.js';
import { icon } from './icons.js';

const GOOD = /^(SUCCESS|STARTED|UP)$/i;
const BAD = /FAIL|DOWN|UNREACHABLE/i;
const BUSY = /ING$|BLOCKED|QUEUED/i;
const ROWS_AT_A_TIME = 200;

export const page = (title, actions, ...content) => h('.page', h('header', h('h1', title), h('.actions', actions)), content);
export const card = (title, aside, ...content) => h('section.card', h('header', h('h2', title), h('.actions', aside)), content);
export const tile = (label, value, note) => h('.tile', h('.label', label), h('.value', value), h('.note', note));
export const facts = (pairs) => h('dl', pairs.filter(Boolean).map(([name, value]) => [h('dt', name), h('dd', value)]));

export const refreshButton = (onclick) => h('button', { onclick, 'aria-label': 'Refresh', title: 'Refresh' }, icon('refresh'));

export function status(state) {
  return h(`span.status.${GOOD.test(state) ? 'good' : BAD.test(state) ? 'bad' : BUSY.test(state) ? 'busy' : 'idle'}`,
    words(state.replace('_WITH_ERROR', '')));
}

/** A bar of parts, each `[className, share]`. */
export function bar(...parts) {
  return h('span.bar', parts.filter(([, share]) => share > 0).map(([name, share]) => h(`span.${name}`, { style: { width: `${100 * share}%` } })));
}

/** A table that shows more rows on request. Each column is `[title, record => content, className]`. */
export function list(records, columns) {
  const body = h('tbody');
  const more = h('button.more', { onclick: extend }, 'Show more');
  function extend() {
    for (const record of records.slice(body.rows.length, body.rows.length + ROWS_AT_A_TIME)) {
      body.append(h('tr', columns.map(([, cell, style]) => h(`td.${style ?? ''}`, cell(record)))));
    }
    more.hidden = body.rows.length === records.length;
  }
  extend();
  return h('.list', h('table', h('thead', h('tr', columns.map(([title, , style]) => h(`th.${style ?? ''}`, title)))), body), more);
}

/** Shows a dialog, and resolves to whether its action, if it has one, was chosen. */
export function dialog(title, content, action) {
  const element = h('dialog.card', h('h2', title), content, h('form.actions', { method: 'dialog' },
    h('button', { autofocus: true }, action ? 'Cancel' : 'Close'), action && h('button.primary', { value: 'yes' }, action)));
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => element.addEventListener('close', () => {
    element.remove();
    resolve(element.returnValue === 'yes');
  }));
}
