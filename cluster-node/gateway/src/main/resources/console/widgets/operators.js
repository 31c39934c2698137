// A plan's operators as a tree in which rows flow upwards, with the details of the chosen one beside it.
import { h, show, svg } from '../dom.js';
import { bytes, compact, count, duration, percent, rowCount } from '../format.js';
import { bar, facts } from './parts.js';

const [WIDTH, HEIGHT, GAP_X, GAP_Y] = [236, 62, 20, 28];

const share = (operator) => operator.execution_time_breakdown.overall_percentage;
const subject = ({ operator_attributes: attributes }) => attributes.table_name?.split('.').at(-1) ?? attributes.expressions?.replace(/^\[([^\]]*)\]$/, '$1') ?? '';

/** Gives each leaf a column of its own and puts each parent midway above its children. */
function place(operators) {
  const children = Map.groupBy(operators, (operator) => operator.parent_operators?.[0] ?? null);
  let leaves = 0;
  function visit(operator, depth) {
    operator.inputs = children.get(operator.operator_id) ?? [];
    operator.inputs.forEach((input) => visit(input, depth + 1));
    operator.x = operator.inputs.length ? (operator.inputs[0].x + operator.inputs.at(-1).x) / 2 : leaves++ * (WIDTH + GAP_X);
    operator.y = depth * (HEIGHT + GAP_Y);
  }
  children.get(null).forEach((root) => visit(root, 0));
  return { width: leaves * (WIDTH + GAP_X) - GAP_X, height: Math.max(...operators.map(({ y }) => y)) + HEIGHT };
}

function edge(parent, input) {
  const rows = input.operator_statistics.output_rows;
  const [fromX, fromY, toX, toY] = [input.x + WIDTH / 2, input.y, parent.x + WIDTH / 2, parent.y + HEIGHT];
  const bend = toY + GAP_Y / 3;
  return [
    svg('path.edge', { d: `M${fromX} ${fromY}V${bend}H${toX}V${toY}`, 'stroke-width': 1 + Math.log10(1 + rows) / 2 }),
    svg('text', { x: fromX + 8, y: fromY - 6 }, rowCount(rows)),
  ];
}

function details(operator) {
  const { input_rows: input, output_rows: output, pruning, io, spilling } = operator.operator_statistics;
  const { table_name: table, join_type: join, expressions } = operator.operator_attributes;
  return [
    h('h3', operator.operator_type),
    facts([
      table && ['Table', table],
      join && ['Kind', join.toLowerCase()],
      ['Worker time', `${duration(operator.execution_time_breakdown.worker_milliseconds)} (${percent(share(operator))})`],
      input !== undefined && ['Rows in', count(input)],
      ['Rows out', count(output)],
      pruning && ['Partitions scanned', `${count(pruning.partitions_scanned)} of ${count(pruning.partitions_total)}`],
      io && ['Bytes scanned', bytes(io.bytes_scanned)],
      io && ['From cache', percent(io.percentage_scanned_from_cache)],
      spilling && ['Spilled', bytes(spilling.bytes_spilled_local_storage)],
    ]),
    expressions && h('pre.code', expressions),
  ];
}

/** @param operators the rows of GET_QUERY_OPERATOR_STATS for one step */
export function operatorGraph(operators) {
  const { width, height } = place(operators);
  const panel = h('.operator-details');
  const boxes = new Map();
  function choose(chosen) {
    boxes.forEach((box, operator) => (box.ariaPressed = operator === chosen));
    show(panel, details(chosen));
  }
  for (const operator of operators) {
    const { pruning } = operator.operator_statistics;
    const style = { left: `${operator.x}px`, top: `${operator.y}px`, width: `${WIDTH}px`, height: `${HEIGHT}px` };
    boxes.set(operator, h('button.operator', { style, onclick: () => choose(operator) },
      h('span.line', h('b', operator.operator_type), h('span', percent(share(operator)))),
      h('span.line.muted', h('span.name', subject(operator)),
        pruning && h('span', { title: 'Partitions scanned' }, `${compact(pruning.partitions_scanned)} of ${compact(pruning.partitions_total)}`)),
      bar([share(operator) > 0.4 ? 'hot' : 'accent', share(operator)])));
  }
  choose(operators.reduce((slowest, operator) => (share(operator) > share(slowest) ? operator : slowest)));
  const edges = svg('svg', { width, height }, operators.map((parent) => parent.inputs.map((input) => edge(parent, input))));
  return h('.operators', h('.canvas', h('.graph', { style: { width: `${width}px` } }, edges, [...boxes.values()])), panel);
}
