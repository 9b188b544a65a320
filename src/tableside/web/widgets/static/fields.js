// Shows what is wrong with a form next to the input at fault. See widgets/form_errors.py.

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
const fieldOf = (input) => input.closest(".field, label") ?? input.parentElement;

function clear(form) {
  form.querySelector("#field-error")?.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-errormessage");
  }
}

// The message goes last in its field, so that morph.js still pairs off the inputs before it.
function show(form, input, text, goThere) {
  for (const each of document.forms) clear(each);
  const message = create("span", { id: "field-error", className: "field-error", textContent: text });
  message.setAttribute("role", "alert");
  if (input) fieldOf(input).append(message);
  else form.append(message);
  input?.setAttribute("aria-invalid", "true");
  input?.setAttribute("aria-errormessage", message.id);
  for (let fold = message; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  if (goThere) {
    input?.focus({ preventScroll: true });
    message.scrollIntoView({ block: "center" });
  }
  return message;
}

let lastSubmitter = null;
document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.name !== "overwrite") lastSubmitter = submitter;
});

// Going ahead repeats the refused tap, with its button's address and value, and with `overwrite`.
function offerChoices(form, message, headers, unasked) {
  const [ahead, back] = headers.get("X-Choices").split(",").map(decodeURIComponent);
  const button = (textContent) => create("button", { className: "button", type: "button", textContent });
  const [mine, theirs] = [button(ahead), button(back)];
  const choice = create("span", { className: "row" });
  const refused = !unasked && lastSubmitter?.form === form ? lastSubmitter : null;
  Object.assign(mine, { name: "overwrite", value: headers.get("X-Overwrite"), formNoValidate: refused?.formNoValidate });
  if (refused?.hasAttribute("formaction")) mine.setAttribute("formaction", refused.getAttribute("formaction"));
  // Until it is tapped it is no submit button, or Enter in a box would press it.
  mine.addEventListener("click", () => {
    mine.type = "submit";
    if (refused?.name) choice.append(create("input", { type: "hidden", name: refused.name, value: refused.value }));
  });
  theirs.dataset.discard = form.dataset.back ?? "";
  choice.append(mine, theirs);
  message.append(choice);
  message.scrollIntoView({ block: "center" });
}

document.addEventListener("replied", (event) => {
  const { target: form, detail: { response, text, unasked } } = event;
  const name = decodeURIComponent(response.headers.get("X-Field") ?? "");
  const isConflict = response.headers.has("X-Overwrite");
  const named = [...form.elements].filter((each) => name && each.name === name);
  const input = named.find((each) => each.type !== "hidden") ?? named.find((each) => each.closest(".field"));
  if (!input && !isConflict) return unasked || clear(form);
  event.preventDefault();
  const message = show(form, input, text, !unasked);
  if (isConflict) offerChoices(form, message, response.headers, unasked);
});

// The browser's own bubble has other words, and never shows for an input in a closed fold.
document.addEventListener("invalid", (event) => {
  const { target: input } = event;
  event.preventDefault();
  if (input !== input.form.querySelector(":invalid:not(fieldset)")) return;
  const { valueMissing, rangeUnderflow, rangeOverflow, badInput, stepMismatch } = input.validity;
  const text =
    (valueMissing && "This is empty. Fill it in.") ||
    (rangeUnderflow && `${input.value} is too few. The least is ${input.min}.`) ||
    (rangeOverflow && `${input.value} is too many. The most is ${input.max}.`) ||
    ((badInput || stepMismatch) && "Type a whole number, in digits alone.") ||
    input.validationMessage;
  show(input.form, input, text, true);
}, true);

// Only a change to its own field takes a message away, so that nothing moves under a finger.
for (const type of ["input", "change"]) {
  document.addEventListener(type, ({ target }) => {
    if (target.form && fieldOf(target).querySelector("#field-error")) clear(target.form);
  });
}
