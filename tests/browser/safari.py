"""Chromium with what Safari 15.0 lacks taken away. The versions are those that added each."""

import re

# Misspelt, these are dropped by Chromium's parser just as by a browser that never knew them.
NEWER_CSS = re.compile(
    r"color-mix\(|oklch\(|:has\(|:focus-visible|::backdrop|accent-color|overscroll-behavior"
    r"|(?<=\d)[dsl]v[hw]\b|(?<!-)appearance|(?<=overflow-wrap: )anywhere|(?<=[\")] )/ \"\""
)

WITHOUT_NEWER_SCRIPT = """{
  const newer = [
    [Array.prototype, "at", "findLast", "findLastIndex"],  // 15.4
    [String.prototype, "at"],
    [Object, "hasOwn"],
    [window, "structuredClone", "BroadcastChannel"],
    [HTMLDialogElement.prototype, "open", "show", "showModal", "close"],
    [SubmitEvent.prototype, "submitter"],
    [HTMLElement.prototype, "inert"],  // 15.5
    [AbortSignal, "timeout", "any"],  // 16
    [HTMLFormElement.prototype, "requestSubmit"],
    [HTMLElement.prototype, "popover", "showPopover", "hidePopover"],  // 17
  ];
  for (const [owner, ...names] of newer) for (const name of names) delete owner[name];
  window.FormData = class extends FormData {  // 16.4
    constructor(form) { super(form); }
  };
}"""


def make_old(page):
    """Give a page's scripts and styles only what the first release of iOS 15 has."""

    def restyle(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=NEWER_CSS.sub(_misspelt, reply.text()))

    page.add_init_script(WITHOUT_NEWER_SCRIPT)
    # To an older browser the attribute means nothing, so it neither hides nor places the toast.
    page.add_init_script("""addEventListener("DOMContentLoaded", () => {
      document.querySelector("[popover]")?.removeAttribute("popover");
    })""")
    page.route("**/*.css", restyle)
    return page


def _misspelt(match):
    return re.sub(r"[a-z/]", r"x\g<0>", match[0], count=1)
