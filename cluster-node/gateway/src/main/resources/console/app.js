// The login form, the frame around the pages, and the routes to them.
import { h, problem, show } from './dom.js';
import { clusterPage } from './pages/cluster.js';
import { historyPage } from './pages/history.js';
import { profilePage } from './pages/profile.js';
import { storagePage } from './pages/storage.js';
import { tablePage, tablesPage } from './pages/table.js';
import { forgetWorksheet, worksheetPage } from './pages/worksheet.js';
import { background, CONSOLE_TAG, worksheet } from './session.js';
import { icon } from './widgets/icons.js';

const SECTIONS = {
  worksheet: { title: 'Worksheet', page: worksheetPage },
  history: { title: 'Query history', page: (queryId) => (queryId ? profilePage(queryId) : historyPage()) },
  tables: { title: 'Tables', page: (...name) => (name.length === 3 ? tablePage(name) : tablesPage()) },
  storage: { title: 'Storage', page: storagePage },
  cluster: { title: 'Cluster', page: clusterPage },
};

const brand = () => h('.brand', h('img', { src: '/console/logo.svg', alt: '' }), 'Firn');

function loginForm(notice) {
  const user = h('input', { name: 'user', required: true, autofocus: true, autocomplete: 'username' });
  const password = h('input', { name: 'password', type: 'password', required: true, autocomplete: 'current-password' });
  const outcome = h('div', notice && h('p.muted', notice));
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await worksheet.login(user.value, password.value, {});
      await background.login(user.value, password.value, { QUERY_TAG: CONSOLE_TAG });
      render();
    } catch (error) {
      show(outcome, problem(error));
    }
  }
  return h('.login', h('form.card', { onsubmit },
    brand(), h('label', 'User', user), h('label', 'Password', password), outcome, h('button.primary', 'Sign in')));
}

async function signOut(notice) {
  await Promise.all([worksheet.logout(), background.logout()]);
  forgetWorksheet();
  show(document.body, loginForm(notice));
}

function render() {
  if (!worksheet.state || !background.state) return show(document.body, loginForm());
  const [wanted, ...rest] = location.hash.slice(2).split('/').map(decodeURIComponent);
  const current = Object.hasOwn(SECTIONS, wanted) ? wanted : 'worksheet';
  document.title = `${SECTIONS[current].title} · Firn`;
  const links = Object.entries(SECTIONS).map(([name, { title }]) =>
    h('a', { href: `#/${name}`, 'aria-current': name === current && 'page' }, icon(name), h('span', title)));
  const onclick = () => signOut().then(() => sessionStorage.clear());
  const account = h('.account', h('span', worksheet.state.user.toUpperCase()), h('button.plain', { onclick }, 'Sign out'));
  return show(document.body, h('nav', brand(), links, account), h('main', SECTIONS[current].page(...rest)));
}

addEventListener('hashchange', render);
addEventListener('session-ended', () => signOut('Your session has ended. Sign in again to go on where you were.'));
render();
