// The storage bill: every stored byte under one table and one stage of its life.
import { empty, h, loaded } from '../dom.js';
import { bytes, moment, percent, sum } from '../format.js';
import { ask, quoteName, quoteText } from '../session.js';
import { bar, card, dialog, facts, list, page, refreshButton, tile } from '../widgets/parts.js';
import { tableLink } from './table.js';

const STAGES = [
  { key: 'active_bytes', style: 'active', title: 'Active' },
  { key: 'time_travel_bytes', style: 'travel', title: 'Time Travel' },
  { key: 'retained_for_clone_bytes', style: 'cloned', title: 'Kept for clones' },
  { key: 'failsafe_bytes', style: 'failsafe', title: 'Fail-safe' },
];

const pathOf = (table) => [table.table_catalog, table.table_schema, table.table_name];
const total = (table) => sum(STAGES, (stage) => table[stage.key]);
const stageBar = (table, whole) => bar(...STAGES.map((stage) => [stage.style, table[stage.key] / whole]));
const isGone = (table) => table.deleted || table.schema_dropped || table.catalog_dropped;
const nameOf = (table) => (isGone(table) ? [h('span.muted', pathOf(table).join('.')), h('span.status.idle', 'Dropped')] : tableLink(pathOf(table)));

function forecast(table) {
  dialog(`If ${table.table_name} were dropped`, loaded(async () => {
    const [{ answer }] = await ask(`select system$storage_freed_by_drop(${quoteText(quoteName(...pathOf(table)))}) as answer`);
    const { bytes_freed: freed, freed_by: when, held_by: holders } = JSON.parse(answer);
    return facts([
      ['Freed', bytes(freed) + (when ? `, by ${moment(new Date(when))}` : '')],
      ...holders.map((holder) => [`Held by ${holder.table}`, bytes(holder.bytes)]),
    ]);
  }));
}

export function storagePage() {
  const content = loaded(async () => {
    const all = await ask('select * from snowflake.account_usage.table_storage_metrics');
    const tables = all.filter((table) => total(table) > 0).sort((left, right) => total(right) - total(left));
    if (!tables.length) return h('.card', empty('Nothing is stored yet.'));
    const account = Object.fromEntries(STAGES.map(({ key }) => [key, sum(tables, (table) => table[key])]));
    const whole = Math.max(1, total(account));
    const groups = Map.groupBy(all.filter((table) => !isGone(table)), (table) => table.clone_group_id);
    function clones(table) {
      const others = (groups.get(table.clone_group_id) ?? []).filter((other) => other !== table);
      return others.length > 0 && h('.clones', 'Clone group: ',
        others.slice(0, 3).map((other, index) => [index > 0 && ', ', tableLink(pathOf(other))]), others.length > 3 && ` and ${others.length - 3} more`);
    }
    return [
      h('.tiles', tile('Stored', bytes(total(account)), stageBar(account, whole)),
        STAGES.map(({ key, style, title }) => tile([h(`span.swatch.${style}`), title], bytes(account[key]), `${percent(account[key] / whole)} of the bill`))),
      card('By table', null, list(tables, [
        ['Table', (table) => [nameOf(table), clones(table)], 'wide'],
        ['', (table) => stageBar(table, Math.max(1, total(tables[0]))), 'share'],
        ...STAGES.map(({ key, title }) => [title, (table) => (table[key] ? bytes(table[key]) : h('span.muted', '–')), 'number']),
        ['', (table) => !isGone(table) && h('button.small', { onclick: () => forecast(table) }, 'If dropped…'), 'number'],
      ])),
    ];
  });
  return page('Storage', refreshButton(content.reload), content);
}
