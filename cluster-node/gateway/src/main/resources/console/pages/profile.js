// One statement: what it cost, and where its time went.
import { empty, h, loaded, problem } from '../dom.js';
import { bytes, count, duration, moment, percent } from '../format.js';
import { ask, quoteText } from '../session.js';
import { highlight } from '../widgets/editor.js';
import { operatorGraph } from '../widgets/operators.js';
import { bar, card, page, refreshButton, status, tile } from '../widgets/parts.js';
import { HISTORY } from './history.js';
import { openInWorksheet } from './worksheet.js';

async function find(queryId) {
  for (const source of [HISTORY, 'snowflake.account_usage.query_history']) {
    const [query] = await ask(`select * from ${source} where query_id = ${quoteText(queryId)} limit 1`);
    if (query) return query;
  }
  throw new Error('This statement is not in the query history.');
}

function tiles(query) {
  const scanned = query.partitions_scanned / Math.max(1, query.partitions_total);
  const waited = query.transaction_blocked_time > 0 ? `, ${duration(query.transaction_blocked_time)} waiting for locks` : '';
  const spilled = query.bytes_spilled_to_local_storage;
  return h('.tiles',
    tile('Time', duration(query.total_elapsed_time), `${duration(query.compilation_time ?? 0)} planning${waited}`),
    tile('Rows', count(query.rows_produced), query.bytes_written > 0 && `${bytes(query.bytes_written)} written`),
    tile('Partitions scanned', `${count(query.partitions_scanned)} of ${count(query.partitions_total)}`, bar(['accent', scanned])),
    tile('Bytes scanned', bytes(query.bytes_scanned), spilled > 0 && `${bytes(spilled)} spilled`),
    tile('From cache', query.bytes_scanned ? percent(query.percentage_scanned_from_cache) : '–', bar(['accent', query.percentage_scanned_from_cache])));
}

async function plans(queryId) {
  const operators = await ask(`select * from table(get_query_operator_stats(${quoteText(queryId)})) order by step_id, operator_id`);
  const steps = [...Map.groupBy(operators, (operator) => operator.step_id).values()];
  if (!steps.length) return card('Operators', null, empty('This statement ran no plan.'));
  return steps.map((step, index) => card(steps.length > 1 ? `Operators, step ${index + 1}` : 'Operators', null, operatorGraph(step)));
}

export function profilePage(queryId) {
  const content = loaded(async () => {
    const query = await find(queryId);
    const unfinished = query.execution_status !== 'SUCCESS' && !query.error_message;
    const cancel = () => ask(`select system$cancel_query(${quoteText(queryId)})`).then(content.reload, (error) => content.prepend(problem(error)));
    const actions = [
      unfinished && h('button.small', { onclick: cancel }, 'Cancel'),
      h('button.small', { onclick: () => openInWorksheet(query.query_text, { run: false }) }, 'Open in worksheet'),
    ];
    const origin = [query.user_name, query.warehouse_name, moment(query.start_time), queryId].filter(Boolean).join(' · ');
    return [
      tiles(query),
      card([status(query.execution_status), h('span.muted', origin)], actions,
        h('pre.code', highlight(query.query_text)), query.error_message && problem({ message: query.error_message })),
      query.execution_status === 'SUCCESS' && await plans(queryId).catch((error) => card('Operators', null, empty(error.message))),
    ];
  });
  return page([h('a', { href: '#/history' }, 'Query history'), ' / Profile'], refreshButton(content.reload), content);
}
