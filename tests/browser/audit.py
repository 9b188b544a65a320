"""What is wrong with a page: by axe, light and dark, and by the size of its parts."""

from axe_playwright_python.sync_playwright import Axe

# A label stands in for the input inside it. Links within a sentence are exempt, as in WCAG.
CRAMPED = """() => {
  const scope = document.querySelector("dialog[open]") ?? document;
  const small = [...scope.querySelectorAll("a, button, summary, select, textarea, input")]
    .filter((each) => each.checkVisibility({ opacityProperty: each.matches("select") }))
    .filter((each) => getComputedStyle(each).display !== "inline")
    .map((each) => each.closest("label") ?? each)
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => `under 44 px: ${each.outerHTML.slice(0, 150)}`);
  const wide = [document.documentElement, ...document.querySelectorAll("dialog[open] .scroll")];
  return wide.some((each) => each.scrollWidth > 360) ? [...small, "wider than the phone"] : small;
}"""


def faults_of(page):
    faults = page.evaluate(CRAMPED)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        # Nothing but colour differs in the dark.
        only = {"runOnly": ["color-contrast", "link-in-text-block"]} if scheme == "dark" else {}
        found = Axe().run(page, options={"resultTypes": ["violations"], **only})
        faults += [
            f"{scheme}, {rule['id']}: {node['html'][:150]} {node['failureSummary']}"
            for rule in found.response["violations"]
            for node in rule["nodes"]
        ]
    return faults
