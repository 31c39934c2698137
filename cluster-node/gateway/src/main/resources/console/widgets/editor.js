// A text area over a coloured copy of its text.
import { h, show } from '../dom.js';

const TOKEN = new RegExp([
  String.raw`(?<comment>--.*|//.*(?<!://.*)|/\*[^]*?(?:\*/|$))`,
  String.raw`(?<text>'(?:[^'\\]|\\[^])*'?|\$\$[^]*?(?:\$\$|$))`,
  String.raw`(?<name>"[^"]*"?|\w+://[^\s;]*)`,
  String.raw`(?<number>\d+(?:\.\d+)?)`,
  String.raw`(?<word>[A-Za-z_][\w$]*)`,
  '(?<end>;)',
  String.raw`(?<other>\S)`,
].join('|'), 'g');
const KEYWORDS = new Set(`all alter and as asc at before begin between by case cast clone cluster commit copy create cross
  database delete desc describe distinct drop else end except exists explain false from full grant group having if ilike in
  inner insert intersect interval into is join lateral left like limit matched merge not null offset on or order outer over
  partition qualify replace restore revoke right rollback schema select set show table then to true truncate undrop union
  update use using values view warehouse when where with`.split(/\s+/));
const MAX_COLOURED = 100_000;

const kindOf = (match) => Object.keys(match.groups).find((kind) => match.groups[kind] !== undefined);

export function highlight(sql) {
  if (sql.length > MAX_COLOURED) return sql;
  const pieces = [];
  let at = 0;
  for (const match of sql.matchAll(TOKEN)) {
    const kind = KEYWORDS.has(match.groups.word?.toLowerCase()) ? 'keyword' : kindOf(match);
    if (['comment', 'text', 'number', 'keyword'].includes(kind)) {
      pieces.push(sql.slice(at, match.index), h(`span.sql-${kind}`, match[0]));
      at = match.index + match[0].length;
    }
  }
  return [pieces, sql.slice(at)];
}

/** Each statement's text and where it starts, without those that are only comments. */
function statements(sql) {
  const found = [];
  let start = null;
  for (const match of sql.matchAll(TOKEN)) {
    if (match.groups.end && start !== null) found.push({ start, text: sql.slice(start, match.index) });
    start = match.groups.end ? null : (start ?? (match.groups.comment ? null : match.index));
  }
  return start === null ? found : [...found, { start, text: sql.slice(start) }];
}

export function createEditor(text, onChange) {
  const input = h('textarea', { spellcheck: 'false', wrap: 'off', 'aria-label': 'SQL', oninput: changed, onscroll: follow });
  const colours = h('pre', { 'aria-hidden': 'true' });
  const numbers = h('pre.line-numbers', { 'aria-hidden': 'true' });
  function follow() {
    colours.style.translate = `${-input.scrollLeft}px ${-input.scrollTop}px`;
    numbers.style.translate = `0 ${-input.scrollTop}px`;
  }
  function changed() {
    show(colours, highlight(input.value));
    show(numbers, input.value.split('\n').map((_, line) => line + 1).join('\n'));
    onChange(input.value);
  }
  input.value = text;
  changed();
  const texts = (sql) => statements(sql).map((statement) => statement.text);
  return {
    element: h('.editor', numbers, h('.sheet', colours, input)),
    all: () => texts(input.value),
    /** The statements that are selected, or else the one at the cursor. */
    chosen() {
      const { value, selectionStart, selectionEnd } = input;
      if (selectionStart < selectionEnd) return texts(value.slice(selectionStart, selectionEnd));
      const all = statements(value);
      return all.length ? [(all.findLast((statement) => statement.start <= selectionStart) ?? all[0]).text] : [];
    },
    insert(piece) {
      input.setRangeText(piece, input.selectionStart, input.selectionEnd, 'end');
      input.focus();
      changed();
    },
    append(sql) {
      const before = input.value.trimEnd();
      const closed = statements(`${before}\nnext`).length > statements(before).length;
      input.value = `${before}${closed ? '' : '\n;'}${before && '\n\n'}${sql};`;
      changed();
    },
  };
}
