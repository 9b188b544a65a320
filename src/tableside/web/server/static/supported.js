// Tells a browser that it is too old. It is written in ES5, so that such a browser can run it.

(function () {
  // A listener's signal came with Safari 15 and Chrome 90, and ariaBusy with Firefox 119.
  var takesSignal = false;
  addEventListener("probe", null, { get signal() { takesSignal = true; } });
  if (takesSignal && "ariaBusy" in Element.prototype) return;
  document.addEventListener("DOMContentLoaded", function () {
    document.getElementById("too-old").removeAttribute("hidden");
  });
})();
