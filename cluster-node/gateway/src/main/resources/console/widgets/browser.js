// Databases, schemas, tables and columns as a tree, each level fetched when it is opened.
import { empty, h, link, loaded } from '../dom.js';
import { rowCount } from '../format.js';
import { ask, quoteName } from '../session.js';
import { icon } from './icons.js';
import { refreshButton } from './parts.js';

/** @param {(name: string) => void} insert puts a name into the editor */
export function createBrowser(insert) {
  const opened = new Set();

  function branch(path, iconName, children, ...extras) {
    const key = quoteName(...path);
    const ontoggle = () => {
      opened[details.open ? 'add' : 'delete'](key);
      if (details.open && details.children.length === 1) details.append(loaded(() => children(path)));
    };
    const summary = h('summary', icon(iconName), h('span.name', { title: path.at(-1) }, path.at(-1)), extras);
    const details = h('details', { open: opened.has(key), ontoggle }, summary);
    return details;
  }

  async function databases() {
    const rows = await ask('show databases');
    return rows.length ? rows.map(({ name }) => branch([name], 'storage', schemas)) : empty('No databases yet.');
  }

  async function schemas(path) {
    const rows = await ask(`show schemas in database ${quoteName(...path)}`);
    return rows.filter(({ name }) => name !== 'INFORMATION_SCHEMA').map(({ name }) => branch([...path, name], 'schema', objects));
  }

  async function objects(path) {
    const rows = await ask(`show objects in schema ${quoteName(...path)}`);
    return rows.length ? rows.map((row) => object([...path, row.name], row)) : empty('No tables.');
  }

  function object(path, { kind, rows }) {
    if (kind === 'VIEW') return branch(path, 'view', columns);
    return branch(path, 'tables', columns, h('a.aside', { href: link('tables', ...path), title: 'Partitions and versions' }, rowCount(rows)));
  }

  async function columns(path) {
    const rows = await ask(`describe table ${quoteName(...path)}`);
    const entry = (text, label, aside) =>
      h('button.leaf', { onclick: () => insert(text), title: 'Insert into the worksheet' }, h('span.name', label), h('span.aside', aside));
    return [
      entry(quoteName(...path), h('i', 'Insert its name')),
      rows.map(({ name, type }) => entry(quoteName(name), name, type.toLowerCase().replace('(16777216)', ''))),
    ];
  }

  const tree = loaded(databases);
  return {
    element: h('aside.browser', h('header', h('h2', 'Objects'), refreshButton(tree.reload)), tree),
    reload: tree.reload,
    reveal: (...path) => path.forEach((name, depth) => name && opened.add(quoteName(...path.slice(0, depth + 1)))),
  };
}
