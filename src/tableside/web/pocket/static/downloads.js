// Chromium sends a download link past the service worker. As a plain link it is saved all the same.
// This is not a module, so that it has run before there is a link to tap.
document.addEventListener("click", ({ target }) => {
  target.closest("a[download][href^='/']")?.removeAttribute("download");
});
