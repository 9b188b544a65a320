// The sheet that rises over the play screen.

export const dialog = document.querySelector("dialog");
export const isOpen = () => dialog.hasAttribute("open");

// Only a popover lets a toast show over a modal dialog. Without one, the sheet is a plain overlay.
const isModal = "popover" in dialog;

export function open() {
  if (isOpen()) return;
  if (isModal) dialog.showModal();
  else dialog.setAttribute("open", "");
  document.documentElement.classList.add("covered");
}

export function close() {
  if (isModal) dialog.close();
  else dialog.removeAttribute("open");
  document.documentElement.classList.remove("covered");
  dialog.firstElementChild.replaceChildren();
}

dialog.addEventListener("close", () => isOpen() || close());

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || target.closest("[data-close]")) close();
});

if (!isModal) {
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  document.addEventListener("focusin", ({ target }) => {
    if (isOpen() && !dialog.contains(target)) dialog.querySelector("[data-close]").focus();
  });
}
