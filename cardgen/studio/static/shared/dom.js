// Describe elements with `h`, and `render` changes only what differs, so focus, typing and pictures survive an update.
// Text only ever becomes text nodes: nothing here parses HTML.

const SVG = "http://www.w3.org/2000/svg";
const rendered = new WeakMap(); // a node -> the description that it was last given

/** h("button.primary", {onclick}, "Save"). A `key` tells apart the items of a list; `mount` is given the new node. */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return { tag, props: { ...props, class: [...classes, props.class].filter(Boolean).join(" ") || null }, children };
}

export function render(parent, ...children) {
  const wanted = flatten(children);
  const old = new Map([...parent.childNodes].map((node) => [rendered.get(node)?.key, node]));
  const nodes = wanted.map((item) => old.get(item.key) ?? create(item, parent));
  const kept = new Set(nodes);
  [...parent.childNodes].filter((node) => !kept.has(node)).forEach((node) => node.remove());
  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    update(node, wanted[index]);
  });
}

function flatten(children, path = "") {
  return children.flatMap((child, index) => {
    if (Array.isArray(child)) return flatten(child, `${path}${index}.`);
    if (child === null || child === undefined || child === false) return [];
    const item = typeof child === "object" ? child : { text: String(child) };
    return [{ ...item, key: `${item.tag} ${path} ${item.props?.key ?? index}` }];
  });
}

function create({ tag }, parent) {
  if (!tag) return document.createTextNode("");
  return tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}

function update(node, item) {
  const before = rendered.get(node);
  rendered.set(node, item);
  if (!item.tag) {
    if (node.data !== item.text) node.data = item.text;
    return;
  }
  render(node, ...item.children); // first, so that a <select> has the option that its value names
  for (const name of Object.keys({ ...before?.props, ...item.props })) {
    // A click ticks a box or picks an option before the server has agreed, so those are always set again.
    const drifts = name === "checked" || (name === "value" && item.tag === "select");
    if (drifts || item.props[name] !== before?.props[name]) setProp(node, name, item.props[name]);
  }
  if (!before) item.props.mount?.(node);
}

function setProp(node, name, value) {
  if (name === "key" || name === "mount") return;
  if (name === "value" && node.tagName === "INPUT" && node.value === value) return; // it is being typed
  if (name.startsWith("on") || name === "value" || name === "checked") node[name] = value ?? null;
  else if (name === "style") Object.assign(node.style, value);
  else if (value === null || value === undefined || (value === false && !name.startsWith("aria-")))
    node.removeAttribute(name);
  else node.setAttribute(name, value);
}
