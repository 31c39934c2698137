// A table's commits on a timeline and in a list, from which each can be queried or restored.
import { h, link, problem, svg } from '../dom.js';
import { bytes, compact, moment } from '../format.js';
import { openInWorksheet } from '../pages/worksheet.js';
import { ask, quoteText } from '../session.js';
import { highlight } from './editor.js';
import { dialog, list } from './parts.js';

const [WIDTH, MARGIN, BASE, MAX_MARKS] = [1000, 14, 64, 500];
const CHANGES = [['rows_inserted', 'inserted', '+'], ['rows_updated', 'updated', '~'], ['rows_deleted', 'deleted', '−']];

const changedRows = (version) => version.rows_inserted + version.rows_updated + version.rows_deleted;
const mainChange = (version) => (changedRows(version) ? CHANGES.reduce((most, each) => (version[each[0]] > version[most[0]] ? each : most))[1] : 'other');

function timeline(versions, choose) {
  const [first, last] = [versions.at(-1).committed_on, versions[0].committed_on];
  const tallest = Math.log1p(Math.max(1, ...versions.map(changedRows)));
  const marks = versions.map((version) => {
    const x = MARGIN + (WIDTH - 2 * MARGIN) * (last > first ? (version.committed_on - first) / (last - first) : 1);
    const y = BASE - ((BASE - 10) * Math.log1p(changedRows(version))) / tallest;
    return svg(`g.commit.${mainChange(version)}`, { onclick: () => choose(version) },
      svg('title', `${moment(version.committed_on)}: ${version.query_text}`), svg('path', { d: `M${x} ${BASE}V${y}` }), svg('circle', { cx: x, cy: y, r: 5 }));
  });
  return svg('svg.chart', { viewBox: `0 0 ${WIDTH} ${BASE + 26}`, role: 'img', 'aria-label': 'Commits over time' },
    svg('path.rule', { d: `M0 ${BASE}H${WIDTH}` }), marks,
    svg('text', { x: 0, y: BASE + 20 }, moment(first)), svg('text', { x: WIDTH, y: BASE + 20, 'text-anchor': 'end' }, moment(last)));
}

/**
 * @param {string} table its quoted name
 * @param versions rows of TABLE_VERSIONS, newest first
 */
export function versionHistory(table, versions, onRestored) {
  const at = (version) => `at (statement => ${quoteText(version.query_id)})`;
  const query = (version) => openInWorksheet(`select * from ${table} ${at(version)} limit 100`);
  async function restore(version) {
    const sql = `alter table ${table} restore ${at(version)}`;
    const warning = h('p', `The table will be as it was on ${moment(version.committed_on)}. Later versions stay in its history, so this can be undone.`);
    if (await dialog('Restore this version?', [warning, h('pre.code', highlight(sql))], 'Restore')) {
      await ask(sql).then(onRestored, (error) => dialog('The table was not restored', problem(error)));
    }
  }
  const actions = (version) => version.query_id && [
    h('button.small', { onclick: () => query(version) }, 'Query'),
    version === versions[0] ? h('span.current', 'Current') : h('button.small', { onclick: () => restore(version) }, 'Restore'),
  ];
  const statement = (version) => (version.query_id ? h('a.sql', { href: link('history', version.query_id) }, version.query_text) : version.query_text);
  const choose = async (version) => version.query_id
    && (await dialog(moment(version.committed_on), h('pre.code', highlight(version.query_text)), 'Query this version')) && query(version);
  return [
    timeline(versions.slice(0, MAX_MARKS), choose),
    list(versions, [
      ['Committed', (version) => moment(version.committed_on)],
      ['Statement', statement, 'wide'],
      ['User', (version) => version.user_name],
      ['Rows', (version) => CHANGES.map(([key, name, sign]) => version[key] > 0 && h(`span.change.${name}`, { title: name }, sign + compact(version[key]))), 'number'],
      ['Written', (version) => bytes(version.bytes_written), 'number'],
      ['', actions, 'number'],
    ]),
  ];
}
