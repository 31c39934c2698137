// Cells arrive as strings: days for a date, seconds with a fraction for a time, and then an offset for TIMESTAMP_TZ.
const DAY_MILLIS = 86_400_000;
const OFFSET_BIAS = 1440;

/** A cell as a number, boolean, Date or parsed JSON. Digits beyond a double's are lost, so this is for drawing. */
export function decodeCell(cell, { type }) {
  if (cell === null) return null;
  if (type === 'fixed' || type === 'real') return Number(cell);
  if (type === 'boolean') return cell === '1';
  if (type === 'date') return new Date(cell * DAY_MILLIS);
  if (type.startsWith('time')) return new Date(parseFloat(cell) * 1000);
  return type === 'object' || type === 'array' ? JSON.parse(cell) : cell;
}

/** A cell that is not NULL, with all its digits. */
export function showCell(cell, { type }, zone) {
  if (type === 'boolean') return cell === '1' ? 'true' : 'false';
  if (type === 'date') return new Date(cell * DAY_MILLIS).toISOString().split('T')[0];
  if (!type.startsWith('time')) return type === 'real' ? String(Number(cell)) : cell;
  const [number, biasedOffset] = cell.split(' ');
  const digits = number.split('.')[1]?.length ?? 0;
  const unit = 10n ** BigInt(digits);
  const ticks = BigInt(number.replace('.', ''));
  const part = ((ticks % unit) + unit) % unit;
  const millis = Number((ticks - part) / unit) * 1000;
  const offset = type === 'timestamp_tz' ? biasedOffset - OFFSET_BIAS : type === 'timestamp_ltz' ? offsetAt(millis, zone) : null;
  const [day, clock] = new Date(millis + (offset ?? 0) * 60_000).toISOString().split('T');
  const time = clock.slice(0, 8) + `.${String(part).padStart(digits, '0')}`.replace(/\.?0*$/, '');
  return type === 'time' ? time : `${day} ${time}${offset === null ? '' : showOffset(offset)}`;
}

function offsetAt(millis, timeZone = 'UTC') {
  const name = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(millis);
  const [, sign, hours, minutes] = /([+-])(\d\d):(\d\d)/.exec(name) ?? [null, '+', 0, 0];
  return (sign === '-' ? -1 : 1) * (hours * 60 + Number(minutes));
}

function showOffset(minutes) {
  const size = Math.abs(minutes);
  return ` ${minutes < 0 ? '-' : '+'}${String(Math.floor(size / 60) * 100 + (size % 60)).padStart(4, '0')}`;
}
