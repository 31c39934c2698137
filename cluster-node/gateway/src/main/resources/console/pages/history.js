// Recent statements, newest first.
import { empty, h, link, loaded } from '../dom.js';
import { bytes, count, duration, moment } from '../format.js';
import { ask, CONSOLE_TAG, quoteText } from '../session.js';
import { bar, list, page, refreshButton, status } from '../widgets/parts.js';

const SEARCHED = 10_000;
const SHOWN = 1000;
const FILTERS = {
  'Any status': 'true',
  Running: "execution_status not in ('SUCCESS', 'FAILED_WITH_ERROR')",
  Failed: "execution_status = 'FAILED_WITH_ERROR'",
  'Over a second': 'total_elapsed_time > 1000',
};

export const HISTORY = `table(snowflake.information_schema.query_history(result_limit => ${SEARCHED}))`;

function partitions(query) {
  return query.partitions_total > 0
    && [`${count(query.partitions_scanned)} of ${count(query.partitions_total)}`, bar(['accent', query.partitions_scanned / query.partitions_total])];
}

export function historyPage() {
  const search = h('input', { type: 'search', placeholder: 'Search SQL, user or id', 'aria-label': 'Search', onchange: () => content.reload() });
  const filter = h('select', { 'aria-label': 'Status', onchange: () => content.reload() }, Object.keys(FILTERS).map((name) => h('option', name)));
  const content = loaded(async () => {
    const queries = await ask(`select query_id, left(query_text, 300) as query_text, execution_status, user_name, start_time,
        total_elapsed_time, partitions_scanned, partitions_total, bytes_scanned, rows_produced
      from ${HISTORY}
      where (query_tag is distinct from '${CONSOLE_TAG}' or query_type like 'ALTER%') and ${FILTERS[filter.value]}
        and contains(lower(query_text || user_name || query_id), lower(${quoteText(search.value.trim())}))
      order by start_time desc limit ${SHOWN}`);
    const slowest = Math.max(1, ...queries.map((query) => query.total_elapsed_time));
    return h('.card', !queries.length ? empty(`None of the last ${count(SEARCHED)} statements matches.`) : list(queries, [
      ['Status', (query) => status(query.execution_status)],
      ['Statement', (query) => h('a.sql', { href: link('history', query.query_id) }, query.query_text), 'wide'],
      ['User', (query) => query.user_name],
      ['Started', (query) => moment(query.start_time)],
      ['Time', (query) => [duration(query.total_elapsed_time), bar(['accent', query.total_elapsed_time / slowest])], 'number'],
      ['Partitions', partitions, 'number'],
      ['Scanned', (query) => query.bytes_scanned > 0 && bytes(query.bytes_scanned), 'number'],
      ['Rows', (query) => count(query.rows_produced), 'number'],
    ]));
  });
  return page('Query history', [search, filter, refreshButton(content.reload)], content);
}
