/** @file Builds elements. Strings only ever become text nodes, so no data can become markup. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/**
 * Attributes by name. `onclick` and the like are listeners, `style` maps CSS properties to values,
 * and false or null leaves an attribute out, except that `aria-` ones take "true" or "false".
 * @typedef {Record<string, any>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element @param {Attributes} attributes @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") {
      for (const property in value) element.style.setProperty(property, value[property]);
    } else if (typeof value !== "boolean" || name.startsWith("aria-")) {
      element.setAttribute(name, value);
    } else element.toggleAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}
