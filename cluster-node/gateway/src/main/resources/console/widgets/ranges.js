// Partitions' key ranges as bars on one axis, under a profile of how many overlap at each value.
import { empty, h, show, svg } from '../dom.js';
import { bytes, count, plural } from '../format.js';

const [WIDTH, MARGIN, PROFILE_HEIGHT, BARS_TOP, MAX_BARS, SAMPLES] = [1000, 8, 44, 62, 150, 500];

function label(value) {
  if (value instanceof Date) return value.toISOString().replace(/T00:00:00\.000Z|\.\d+Z/, '').replace('T', ' ');
  return typeof value === 'number' ? value.toLocaleString('en', { maximumFractionDigits: 2 }) : String(value).slice(0, 24);
}

/** Maps values to shares of the axis and back. Values that are not finite numbers or dates are spaced by rank. */
function axisOf(partitions) {
  const values = partitions.flatMap((partition) => [partition.min_value, partition.max_value]);
  if (values.some((value) => typeof value === 'string' || typeof value === 'boolean' || !Number.isFinite(+value))) {
    const ranked = [...new Set(values)].sort((left, right) => (left < right ? -1 : 1));
    const ranks = new Map(ranked.map((value, rank) => [value, rank / Math.max(1, ranked.length - 1)]));
    return { share: (value) => ranks.get(value), value: (share) => ranked[Math.round(share * (ranked.length - 1))] };
  }
  const least = values.reduce((lowest, value) => Math.min(lowest, value), Infinity);
  const span = values.reduce((highest, value) => Math.max(highest, value), least) - least;
  const step = values[0] instanceof Date && values.every((value) => value % 86_400_000 === 0) ? 86_400_000 : 1;
  const whole = values.every((value) => Number.isInteger(+value));
  return {
    share: (value) => (span ? (value - least) / span : 0),
    value(share) {
      const number = least + (whole ? Math.round((share * span) / step) * step : share * span);
      return values[0] instanceof Date ? new Date(number) : number;
    },
  };
}

/** @param all the rows of TABLE_PARTITIONS */
export function rangeChart(all) {
  const partitions = all.filter((partition) => partition.min_value !== null && partition.max_value !== null);
  if (!partitions.length) return empty(all.length ? 'No partition has a range for this key.' : 'The table is empty.');
  const axis = axisOf(partitions);
  partitions.forEach((each) => Object.assign(each, { from: axis.share(each.min_value), to: axis.share(each.max_value) }));
  const x = (share) => MARGIN + share * (WIDTH - 2 * MARGIN);
  const covers = (partition, share) => partition.from <= share && share <= partition.to;
  const depthAt = (share) => partitions.reduce((depth, partition) => depth + covers(partition, share), 0);

  const depths = Array.from({ length: SAMPLES + 1 }, (_, sample) => depthAt(sample / SAMPLES));
  const deepest = Math.max(...depths);
  const outline = depths.map((depth, sample) => `H${x(sample / SAMPLES)}V${PROFILE_HEIGHT * (1 - depth / Math.max(deepest, 8))}`);

  const stride = Math.ceil(partitions.length / MAX_BARS);
  const drawn = partitions.filter((_, index) => index % stride === 0);
  const pitch = Math.min(16, Math.max(190 / drawn.length, 2));
  const bottom = BARS_TOP + drawn.length * pitch + 6;
  const bars = drawn.map((partition, index) => svg('rect.range', {
    x: x(partition.from) - 1, y: BARS_TOP + index * pitch, width: x(partition.to) - x(partition.from) + 2, height: pitch * 0.72, rx: pitch / 6,
  }, svg('title', `Partition ${partition.partition_number}: ${label(partition.min_value)} to ${label(partition.max_value)}, `
    + `${plural(partition.row_count, 'row')}, ${bytes(partition.bytes)}`)));
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((share) => [
    svg('path.rule', { d: `M${x(share)} 0V${bottom}` }),
    svg('text', { x: x(share), y: bottom + 14, 'text-anchor': share === 0 ? 'start' : share === 1 ? 'end' : 'middle' }, label(axis.value(share))),
  ]);

  const cursor = svg('path.cursor');
  const reading = h('p.reading');
  function point(near) {
    const value = axis.value(near);
    const share = axis.share(value);
    cursor.setAttribute('d', `M${x(share)} 0V${bottom}`);
    bars.forEach((bar, index) => bar.classList.toggle('opened', covers(drawn[index], share)));
    show(reading, 'A filter on ', h('b', label(value)), ' opens ', h('b', count(depthAt(share))), ` of ${plural(partitions.length, 'partition')}.`,
      h('span.muted', ` Point at the chart to try another value.${stride > 1 ? ` One partition in ${stride} is drawn.` : ''}`));
  }
  function onpointermove({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    point(Math.min(1, Math.max(0, (((clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN))));
  }
  point(0.6);
  return [reading, svg('svg.chart', { viewBox: `0 0 ${WIDTH} ${bottom + 20}`, role: 'img', 'aria-label': 'Key ranges', onpointermove },
    ticks, svg('path.depth', { d: `M${x(0)} ${PROFILE_HEIGHT}${outline.join('')}V${PROFILE_HEIGHT}z` }),
    svg('text', { x: x(0) + 6, y: 13 }, `Partitions that overlap: up to ${count(deepest)}`), bars, cursor)];
}
