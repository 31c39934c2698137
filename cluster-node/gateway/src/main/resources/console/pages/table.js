// All tables, and for one of them its partitions and versions.
import { empty, h, link, loaded } from '../dom.js';
import { bytes, count, moment, plural } from '../format.js';
import { ask, quoteName, quoteText } from '../session.js';
import { card, list, page, refreshButton, tile } from '../widgets/parts.js';
import { rangeChart } from '../widgets/ranges.js';
import { versionHistory } from '../widgets/versions.js';
import { openInWorksheet } from './worksheet.js';

export const tableLink = (path) => h('a', { href: link('tables', ...path) }, h('span.muted', `${path[0]}.${path[1]}.`), path[2]);

export function tablesPage() {
  const content = loaded(async () => {
    const tables = (await ask('show tables in account')).sort((left, right) => right.bytes - left.bytes);
    return h('.card', !tables.length ? empty('No tables yet. Create one in the worksheet.') : list(tables, [
      ['Table', (table) => tableLink([table.database_name, table.schema_name, table.name]), 'wide'],
      ['Kind', (table) => (table.kind === 'TABLE' ? 'permanent' : table.kind.toLowerCase())],
      ['Clustered by', (table) => table.cluster_by.replace(/^LINEAR\((.*)\)$/s, '$1')],
      ['Created', (table) => moment(table.created_on)],
      ['Rows', (table) => count(table.rows), 'number'],
      ['Size', (table) => bytes(table.bytes), 'number'],
    ]));
  });
  return page('Tables', refreshButton(content.reload), content);
}

/** The keys worth drawing, likeliest first: the clustering key, then dates, then the other columns. */
function keysOf(table, columns) {
  const isDate = ({ type }) => /^(DATE|TIMESTAMP)/.test(type);
  const keys = columns.filter(({ type }) => !/^(VARIANT|OBJECT|ARRAY)/.test(type))
    .sort((left, right) => isDate(right) - isDate(left))
    .map(({ name }) => h('option', { value: quoteName(name) }, name));
  return [table.cluster_by && h('option', { value: table.cluster_by }, `Clustering key ${table.cluster_by.replace('LINEAR', '')}`), keys];
}

export function tablePage(path) {
  const name = quoteName(...path);
  const system = (call) => `select * from table(${quoteName(path[0])}.information_schema.${call})`;
  const content = loaded(async () => {
    const [columns, namesakes, allVersions] = await Promise.all([
      ask(`describe table ${name}`),
      ask(`show tables in schema ${quoteName(path[0], path[1])} starts with ${quoteText(path[2])}`),
      ask(`${system(`table_versions(${quoteText(name)})`)} where table_dropped_on is null order by version desc limit 10000`),
    ]);
    const table = namesakes.find((each) => each.name === path[2]);
    if (!table) throw new Error(`${path[2]} is not a table.`);
    const key = h('select', { 'aria-label': 'Key', onchange: () => ranges.reload() }, keysOf(table, columns));
    const ranges = loaded(async () =>
      rangeChart(await ask(`${system(`table_partitions(${quoteText(name)}, ${quoteText(key.value || 'null')})`)} order by partition_number`)));
    return [
      h('.tiles', tile('Rows', count(table.rows)), tile('Size', bytes(table.bytes)), tile('Columns', count(columns.length)),
        tile('Versions', count(allVersions.length)), tile('Time Travel', plural(Number(table.retention_time), 'day'))),
      card('Partitions', key, ranges),
      card('Versions', null, allVersions.length ? versionHistory(name, allVersions, content.reload) : empty('Nothing has changed within Time Travel.')),
    ];
  });
  const preview = h('button', { onclick: () => openInWorksheet(`select * from ${name} limit 100`) }, 'Preview');
  return page([h('a', { href: '#/tables' }, 'Tables'), ` / ${path.join('.')}`], [preview, refreshButton(content.reload)], content);
}
