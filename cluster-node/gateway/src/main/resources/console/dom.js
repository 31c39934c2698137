// Builds elements. Strings become text nodes, never markup, so nothing from a table can run as a script.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name === 'style') Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? '' : value);
  }
  return show(element, children);
}

/** Replaces an element's children. Arrays are flattened, and `null` and `false` left out. */
export function show(element, ...children) {
  element.replaceChildren();
  children.flat(Infinity).filter((child) => child != null && child !== false).forEach((child) => element.append(child));
  return element;
}

function maker(create) {
  return (selector, ...rest) => {
    const [tag, ...classes] = selector.split('.');
    const element = create(tag || 'div');
    element.classList.add(...classes.filter(Boolean));
    return fill(element, rest[0]?.constructor === Object ? rest.shift() : null, rest);
  };
}

/** `h('a.button', {href}, 'Text')`. The attributes are optional, and the tag defaults to `div`. */
export const h = maker((tag) => document.createElement(tag));
export const svg = maker((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));

export const link = (...parts) => `#/${parts.map(encodeURIComponent).join('/')}`;
export const problem = (error) => h('.problem', { role: 'alert' }, error.message);
export const empty = (text) => h('p.empty', text);

/** An element that shows what `produce` gives, or its error. `reload` asks again, and only the latest answer shows. */
export function loaded(produce) {
  const element = h('.loaded');
  let latest = 0;
  element.reload = async () => {
    const mine = ++latest;
    element.ariaBusy = 'true';
    const content = await produce().catch(problem);
    if (mine === latest) show(element, content).ariaBusy = 'false';
  };
  element.reload();
  return element;
}
