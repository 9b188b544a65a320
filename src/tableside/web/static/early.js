// Holds a tap that comes before the page's modules have run, and then makes it.
// Sent as a plain form, it would show a bare fragment, or delete without asking.

{
  let first;

  const hold = (event) => {
    event.preventDefault();
    event.stopPropagation();
    first ??= event;
    first.target.ariaBusy = "true";
  };

  addEventListener("submit", hold, true);
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("submit", hold, true);
    if (!first) return;
    first.target.ariaBusy = null;
    first.target.requestSubmit(first.submitter);
  });
}
