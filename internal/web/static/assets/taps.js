// Makes each tap reach what it was aimed at, where the page changes under the finger.

/** Two taps that are closer than this, in time and in CSS pixels, are a double tap. */
const [doubleTapMilliseconds, doubleTapReach] = [500, 40];

/** @param {Event} event @param {string} selector */
function aimOf({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/** The field whose edit a press on a button would end. @param {Event} event */
function fieldLeftBy(event) {
  const field = document.activeElement;
  return field instanceof HTMLInputElement && field.form && aimOf(event, "button, a, summary") ? field : undefined;
}

export function guardTaps() {
  // The end of an edit redraws the page, which could move the button away between its press and
  // its release. So the field keeps the focus until the click, and gives it up just before that acts.
  addEventListener("mousedown", (event) => fieldLeftBy(event) && event.preventDefault(), true);
  addEventListener("click", (event) => {
    const field = fieldLeftBy(event);
    if (!field || event.detail === 0) return; // Enter in a field clicks its form's button
    field.blur();
    /** @type {HTMLElement} */ (aimOf(event, "button, a, summary")).focus({ preventScroll: true });
  }, true);

  // A double tap whose first half closes a dialog is not meant for what lies beneath.
  /** @type {MouseEvent | undefined} */
  let last;
  addEventListener("click", (event) => {
    const isDouble = last && event.detail > 0 && event.timeStamp - last.timeStamp < doubleTapMilliseconds &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < doubleTapReach;
    if (last && isDouble && aimOf(last, "dialog:not([open])")) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      last = event;
    }
  }, true);
}
