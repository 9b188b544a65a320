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

function inputNamed(form, name) {
  const named = [...form.elements].filter((each) => name && each.name === name);
  return named.find((each) => each.type !== "hidden") ?? named.find((each) => each.closest(".field"));
}

// A page that is drawn with a problem marks it with data-error-for, the name of the input at fault.
export function showMarkedError() {
  const marked = document.querySelector("[data-error-for]");
  const input = marked && inputNamed(marked.closest("form"), marked.dataset.errorFor);
  if (input && !document.getElementById("field-error")) show(input.form, input, marked.textContent);
}

// The last button that sent a form, with its value and those of any choices that led to it.
let last = null;
document.addEventListener("submit", ({ target: form, submitter }) => {
  const inputs = [...(submitter?.closest("#field-error")?.querySelectorAll("input") ?? []), submitter];
  last = submitter && { form, submitter, values: inputs.map(({ name, value }) => [name, value]) };
});

// A choice repeats the refused tap, with that button's address and value, and adds its own.
function offerChoices(form, message, headers, unasked) {
  const refused = !unasked && last?.form === form ? last : null;
  const row = create("span", { className: "row" });
  const button = (textContent) => create("button", { className: "button", type: "button", textContent });
  const resend = (label, name) => {
    const choice = button(label);
    Object.assign(choice, { name, value: headers.get("X-Overwrite"), formNoValidate: refused?.submitter.formNoValidate });
    const address = refused?.submitter.getAttribute("formaction");
    if (address) choice.setAttribute("formaction", address);
    // Until it is tapped it is no submit button, or Enter in a box would press it.
    choice.addEventListener("click", () => {
      choice.type = "submit";
      for (const [name, value] of refused?.values ?? []) row.append(create("input", { type: "hidden", name, value }));
    });
    return choice;
  };
  const [ahead, back] = headers.get("X-Choices").split(",").map(decodeURIComponent);
  const other = back ? button(back) : resend("Keep theirs", "keep_theirs");
  if (back) other.dataset.discard = form.dataset.back ?? "";
  row.append(resend(ahead || "Keep mine", "overwrite"), other);
  message.append(row);
  message.scrollIntoView({ block: "center" });
}

document.addEventListener("replied", (event) => {
  const { target: form, detail: { response, text, unasked } } = event;
  const isConflict = response.headers.has("X-Overwrite");
  const input = inputNamed(form, decodeURIComponent(response.headers.get("X-Field") ?? ""));
  if (!input && !isConflict) return unasked || clear(form);
  event.preventDefault();
  const message = show(form, input, text, !unasked);
  if (isConflict) offerChoices(form, message, response.headers, unasked);
});

document.addEventListener("swapped", showMarkedError);
showMarkedError();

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
