import { svg } from '../dom.js';

const PATHS = {
  worksheet: 'M2 3h12v10H2zM5 6l2 2-2 2M9 10h2',
  history: 'M8 2a6 6 0 100 12A6 6 0 008 2zM8 5v3l2 1.5',
  tables: 'M2 3h12v10H2zM2 6.5h12M6.5 6.5V13',
  storage: 'M3 4c0-2.5 10-2.5 10 0s-10 2.5-10 0v8c0 2.5 10 2.5 10 0V4M3 8c0 2.5 10 2.5 10 0',
  cluster: 'M2 2.5h12v4H2zM2 9.5h12v4H2zM4.5 4.5h1M4.5 11.5h1',
  schema: 'M2 4h4l1.5 1.5H14V13H2z',
  view: 'M1.5 8c3-5.5 10-5.5 13 0-3 5.5-10 5.5-13 0zM8 6.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3z',
  run: 'M5 3l8 5-8 5z',
  refresh: 'M13 8a5 5 0 11-1.7-3.8L13 5.5M13 2.5v3h-3',
};

export const icon = (name) => svg('svg.icon', { viewBox: '0 0 16 16', 'aria-hidden': 'true' }, svg('path', { d: PATHS[name] }));
