// What has to run before the page's modules do.

// Before 15.4, Safari does not say which button submitted a form. Enter clicks one too.
{
  let pressed = null;
  const press = ({ target }) => {
    pressed = target.closest("button, [type=submit]");
    setTimeout(() => (pressed = null));
  };
  const name = (event) => {
    if (event.submitter || pressed?.type !== "submit" || pressed.form !== event.target) return;
    Object.defineProperty(event, "submitter", { value: pressed });
  };
  addEventListener("click", press, { capture: true });
  addEventListener("submit", name, { capture: true });
}

// A side's screen and the cover take each other's place in the history, so Back shows no secret.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-hand-over]");
  if (!link) return;
  event.preventDefault();
  location.replace(link.href);
});

// Holds whatever a player does before the modules have run, and then does it again.
// Otherwise a change would go unheard, and a form would show a bare fragment or delete unasked.
{
  const held = [];
  const loading = new AbortController();

  const on = (type, listener) =>
    addEventListener(type, listener, { capture: true, signal: loading.signal });

  const hold = (event, action) => {
    event.stopPropagation();
    held.push(action);
  };

  for (const type of ["input", "change"]) {
    on(type, (event) => {
      const { target } = event;
      hold(event, () => target.dispatchEvent(new Event(type, { bubbles: true })));
    });
  }

  on("click", (event) => {
    const button = event.target.closest("button[type=button]");
    if (button) hold(event, () => button.click());
  });

  on("submit", (event) => {
    const { target: form, submitter } = event;
    event.preventDefault();
    if (form.ariaBusy) return event.stopPropagation(); // tapped again, out of impatience
    form.ariaBusy = "true";
    hold(event, () => {
      form.ariaBusy = null;
      if (submitter) submitter.click();
      else if (form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }))) form.submit();
    });
  });

  on("DOMContentLoaded", () => {
    loading.abort();
    for (const action of held) action();
  });
}
