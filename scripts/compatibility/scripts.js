// The features that a script relies on. They are found by name, since a member's class is not known here.
import { parse } from "acorn";
import { simple } from "acorn-walk";
import { byName, features } from "./support.js";

// Chromium 103 reads all of this edition's syntax.
const EDITION = 2022;
// The families of object that a page handles. Others would only share names with the project's own fields.
const HANDLED =
  "Abort|Audio(?:Context|Node|Param)|Blob|Clipboard|Crypto|DataTransfer|Document|DOM|Element|Event|File(?!System)|" +
  "FormData|Headers|History|HTML|Keyboard|Location|Mouse|Navigator|Node|Pointer|Range|Request|Response|" +
  "Selection|Storage|SVG|Toggle|URL|VisualViewport|WakeLock|WebSocket|XMLHttp";
const MEMBERS = byName(
  new RegExp(
    `^(?:api\\.(?:${HANDLED})|javascript\\.builtins\\.(?!Iterator|\\w*Disposable))\\w*\\.([a-z][A-Za-z0-9]*)$`,
  ),
);
const ITERATORS = ["entries", "keys", "matchAll", "values"];

/** @param {string} name */
const globals = (name) =>
  [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`].filter((path) => features.has(path));

/**
 * @param {any} member
 * @returns {string[]}
 */
function featuresOf({ object, property, computed }) {
  if (computed) return [];
  if (object.name === "window") return globals(property.name);
  const statics = [
    `api.${object.name}.${property.name}_static`,
    `javascript.builtins.${object.name}.${property.name}`,
  ];
  if (statics.some((path) => features.has(path))) return statics.filter((path) => features.has(path));
  if (ITERATORS.includes(object.callee?.property?.name) && object.callee.object.name !== "Object") {
    return [`javascript.builtins.Iterator.${property.name}`];
  }
  return MEMBERS.get(property.name) ?? [];
}

/**
 * @param {string} text
 * @returns {{ uses: import("./check.js").Use[], imports: string[] }}
 */
export function readScript(text) {
  /** @type {import("./check.js").Use[]} */
  const uses = [];
  /** @type {string[]} */
  const imports = [];
  /** @type {(node: any, anyOf: string[]) => void} */
  const use = (node, anyOf) => uses.push({ line: node.loc.start.line, anyOf });
  /** @type {(node: any, words: unknown) => void} */
  const selectors = (node, words) => {
    // That is a question for CSS.supports.
    if (String(words).startsWith("selector(")) return;
    for (const [, name] of String(words).matchAll(/(?<!\b(?:htmx|table)):([a-z-]+)/g)) {
      use(node, [`css.selectors.${name}`]);
    }
  };
  /** @param {string} name */
  const declared = (name) => new RegExp(`(function|const|import \\{[^}]*) ${name}\\b`).test(text);
  simple(parse(text, { ecmaVersion: EDITION, sourceType: "module", locations: true }), {
    ImportDeclaration: (node) => imports.push(String(node.source.value)),
    NewExpression: (/** @type {any} */ node) => use(node, globals(node.callee.name)),
    CallExpression: (/** @type {any} */ { callee }) =>
      declared(callee.name) || use(callee, globals(callee.name)),
    MemberExpression: (node) => use(node, featuresOf(node)),
    Literal: (node) => typeof node.value === "string" && selectors(node, node.value),
    TemplateElement: (node) => selectors(node, node.value.cooked),
  });
  return { uses, imports };
}
