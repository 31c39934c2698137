// Figures as people read them.
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const MOMENT = new Intl.DateTimeFormat('en', {
  month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23',
});

export const count = (number) => number.toLocaleString('en');
export const compact = (number) => COMPACT.format(number);
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
export const rowCount = (rows) => `${compact(rows)} ${rows === 1 ? 'row' : 'rows'}`;
export const percent = (share) => `${(100 * share).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;
export const moment = (date) => MOMENT.format(date);
export const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

export function bytes(size) {
  const power = Math.min(5, Math.floor(Math.log10(Math.max(1, size)) / 3));
  return `${Number((size / 1000 ** power).toPrecision(3))} ${['B', 'kB', 'MB', 'GB', 'TB', 'PB'][power]}`;
}

export function duration(millis) {
  if (millis < 1000) return `${millis < 10 ? Number(millis.toFixed(1)) : Math.round(millis)} ms`;
  if (millis < 60_000) return `${(millis / 1000).toFixed(1)} s`;
  return `${Math.floor(millis / 60_000)} min ${Math.floor(millis / 1000) % 60} s`;
}

/** Turns a name such as `auto_suspend` or `FAILED_WITH_ERROR` into words. */
export const words = (name) => name[0].toUpperCase() + name.slice(1).toLowerCase().replaceAll('_', ' ');
