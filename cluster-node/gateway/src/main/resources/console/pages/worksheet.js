// The SQL editor, with the objects beside it and the results below. It lives on while other pages are shown.
import { empty, h, link, problem, show } from '../dom.js';
import { duration, plural } from '../format.js';
import { worksheet } from '../session.js';
import { createBrowser } from '../widgets/browser.js';
import { createEditor } from '../widgets/editor.js';
import { grid } from '../widgets/grid.js';
import { icon } from '../widgets/icons.js';

const FIRST_TEXT = '-- Ctrl+Enter runs the statement at the cursor, or those selected.\nselect current_user(), current_version();\n';
const ONLY_READS = /^(select|with|show|desc|explain)/i;

let sheet = null;

function createSheet() {
  const draftKey = `firn.draft.${worksheet.state.user.toUpperCase()}`;
  const editor = createEditor(sessionStorage.getItem(draftKey) ?? FIRST_TEXT, (text) => sessionStorage.setItem(draftKey, text));
  const browser = createBrowser(editor.insert);
  const place = h('.place');
  const summary = h('.summary', { role: 'status' }, 'Results');
  const output = h('.output', empty('Run a statement to see its rows here.'));
  const runButton = h('button.primary', { onclick: () => run(editor.chosen()) }, icon('run'), 'Run');
  const runAllButton = h('button', { onclick: () => run(editor.all()) }, 'Run all');
  let running = null;

  function update() {
    const { role, warehouse, database, schema } = worksheet.state ?? {};
    const chips = { Role: role, Warehouse: warehouse, Schema: [database, schema].filter(Boolean).join('.') };
    show(place, Object.entries(chips).map(([name, value]) => h('span.chip', h('span.muted', name), value || 'none')));
    browser.reveal(database, schema);
    runButton.disabled = runAllButton.disabled = output.ariaBusy = running !== null;
  }

  /** Stops at the first statement that fails, and shows the outcome of the last that ran. */
  async function run(statements) {
    if (running || !statements.length) return;
    running = new AbortController();
    update();
    const started = performance.now();
    const profile = (queryId) => queryId && h('a', { href: link('history', queryId) }, 'Profile');
    let progress = '';
    try {
      for (const [index, sql] of statements.entries()) {
        progress = statements.length > 1 ? `Statement ${index + 1} of ${statements.length}: ` : '';
        show(summary, `${progress}Running…`, h('button.small', { onclick: () => running.abort() }, 'Cancel'));
        if (running.signal.aborted) throw new Error('Cancelled before this statement began.');
        const result = await worksheet.run(sql, running.signal);
        show(summary, `${progress}${plural(result.total, 'row')} in ${duration(performance.now() - started)}`, profile(result.queryId));
        show(output, grid(result, worksheet.state.zone));
      }
    } catch (error) {
      show(summary, `${progress}Failed${error.code ? ` with error ${error.code}` : ''}`);
      show(output, problem(error));
    }
    running = null;
    update();
    if (!statements.every((sql) => ONLY_READS.test(sql))) browser.reload();
  }

  function onkeydown(event) {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      run(event.shiftKey ? editor.all() : editor.chosen());
    }
  }

  update();
  const toolbar = h('header', place, h('.actions', runAllButton, runButton));
  return { editor, run, element: h('.worksheet', browser.element, h('.work', { onkeydown }, toolbar, editor.element, summary, output)) };
}

export function worksheetPage() {
  sheet ??= createSheet();
  return sheet.element;
}

export function forgetWorksheet() {
  sheet = null;
}

/** Adds a statement to the worksheet and goes there. Only the console's own queries are run unasked. */
export function openInWorksheet(sql, { run = true } = {}) {
  sheet ??= createSheet();
  sheet.editor.append(sql);
  location.hash = link('worksheet');
  if (run) sheet.run([sql]);
}
