import { whole } from "./words.js";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id @param {() => void} act */
export function onClick(id, act) {
  byId(id, HTMLElement).addEventListener("click", act);
}

/** A number that rests for this long is taken as typed. */
const typingPauseMilliseconds = 800;

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/** Whether the field holds typing that the page has not yet acted on. @param {Field} field */
function isBeingEdited(field) {
  return field.value !== field.dataset.settled;
}

/**
 * Acts once on each edit of a form's field: when it is left, on Enter, or when a valid number rests.
 *
 * @param {string} id
 * @param {(field: Field) => void} act
 */
export function onEdit(id, act) {
  const form = byId(id, HTMLFormElement);
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const field of /** @type {NodeListOf<Field>} */ (form.querySelectorAll("input, select"))) {
    let pause = 0;
    const settle = () => {
      clearTimeout(pause);
      if (!isBeingEdited(field)) return;
      field.dataset.settled = field.value;
      act(field);
    };
    field.dataset.settled = field.value;
    field.addEventListener("change", settle);
    field.addEventListener("blur", settle);
    field.addEventListener("input", () => {
      clearTimeout(pause);
      if (field.type === "number" && field.validity.valid) pause = setTimeout(settle, typingPauseMilliseconds);
    });
  }
}

/** Sets a field that `onEdit` watches, unless it is being typed in. @param {Field} field @param {string | number} value */
export function fill(field, value) {
  if (!isBeingEdited(field) && field.value !== String(value)) field.value = field.dataset.settled = String(value);
}

/** Reads a number field, or says by its label what it takes. @param {HTMLInputElement} field */
export function wholeNumberIn(field) {
  if (field.validity.valid) return field.valueAsNumber;
  throw new Error(`${field.labels?.[0].textContent?.trim()} must be a whole number from ${field.min} to ${field.max}`);
}

/** Unlike `disabled`, this leaves a button its focus, and so the page its keys. @param {string} id @param {boolean} isAvailable */
export function setAvailable(id, isAvailable) {
  byId(id, HTMLElement).ariaDisabled = String(!isAvailable);
}

/**
 * Wraps a function so that it runs only when an argument differs from the last call's.
 *
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => void} act
 * @returns {(...values: Arguments) => void}
 */
export function whenChanged(act) {
  /** @type {Arguments | undefined} */
  let last;
  return (...values) => {
    if (last?.every((value, at) => value === values[at])) return;
    last = values;
    act(...values);
  };
}

/**
 * Makes an element. Strings among the children stay text.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} id @param {string} text */
export function setText(id, text) {
  const element = byId(id, Element);
  if (element.textContent !== text) element.textContent = text;
}

/** Tells a screen reader. @param {string} text */
export function announce(text) {
  setText("announcer", text);
}

/** Scrolls no further than it takes to show an element. @param {string} id */
export function reveal(id) {
  byId(id, HTMLElement).scrollIntoView({ block: "nearest" });
}

/** Takes the eye and the keyboard to a panel that has just appeared. @param {string} id */
export function enter(id) {
  byId(`${id}-heading`, HTMLElement).focus({ preventScroll: true });
  reveal(id);
}

/** A list can hold thousands, of which only the first are of use as buttons. */
const mostChips = 40;

/**
 * Fills a list with a button for each number.
 *
 * @param {string} id @param {number[]} numbers @param {(number: number) => (Node | string)[]} labelOf @param {(number: number) => void} act
 */
export function fillChips(id, numbers, labelOf, act) {
  const chips = numbers.slice(0, mostChips).map((number) => {
    const button = make("button", {}, ...labelOf(number));
    button.addEventListener("click", () => act(number));
    return make("li", {}, button);
  });
  if (numbers.length > mostChips) chips.push(make("li", { class: "note" }, `and ${whole(numbers.length - mostChips)} more`));
  byId(id, HTMLElement).replaceChildren(...chips);
}

export function prefersStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * The browser tells of a dialog's closing late, perhaps after it has been opened again. That no longer counts.
 *
 * @param {HTMLDialogElement} dialog
 * @param {() => void} act
 */
export function onClosed(dialog, act) {
  dialog.addEventListener("close", () => {
    if (!dialog.open) act();
  });
}
