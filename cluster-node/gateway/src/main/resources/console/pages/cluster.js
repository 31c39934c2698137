// Warehouses and nodes.
import { empty, h, loaded, problem } from '../dom.js';
import { bytes, count, moment, words } from '../format.js';
import { ask, quoteName } from '../session.js';
import { card, dialog, facts, list, page, refreshButton, status } from '../widgets/parts.js';

function nodeCell(key, value) {
  if (key === 'status' || key === 'state') return status(value);
  if (value instanceof Date) return moment(value);
  return typeof value === 'number' ? (key.includes('bytes') ? bytes : count)(value) : String(value ?? '');
}

export function clusterPage() {
  function warehouseCard(warehouse) {
    const action = warehouse.state === 'SUSPENDED' ? 'Resume' : 'Suspend';
    const onclick = () => ask(`alter warehouse ${quoteName(warehouse.name)} ${action}`)
      .then(warehouses.reload, (error) => dialog(warehouse.name, problem(error)));
    return card([warehouse.name, status(warehouse.state)], h('button.small', { onclick }, action), facts([
      ['Size', warehouse.size],
      ['Running', count(warehouse.running)],
      ['Queued', count(warehouse.queued)],
      ['Suspends', warehouse.auto_suspend > 0 ? `after ${warehouse.auto_suspend} s idle` : 'only when told'],
      ['Resumes', String(warehouse.auto_resume) === 'true' ? 'when needed' : 'only when told'],
    ]));
  }
  const warehouses = loaded(async () => {
    const rows = await ask('show warehouses');
    return rows.length ? h('.cards', rows.map(warehouseCard)) : h('.card', empty('This role can see no warehouse.'));
  });
  const nodes = loaded(async () => {
    const rows = await ask('show nodes');
    return list(rows, Object.entries(rows[0]).map(([key, first]) =>
      [words(key.replace('_bytes', '')), (node) => nodeCell(key, node[key]), typeof first === 'number' ? 'number' : '']));
  });
  return page('Cluster', refreshButton(() => [warehouses.reload(), nodes.reload()]), warehouses, card('Nodes', null, nodes));
}
