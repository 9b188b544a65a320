"""The quick reference: a game's outline, with the club's house rules set in where they apply."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tableside.engine import Chart, Game, HouseRule, Layout, Rulebook, Section
from tableside.engine.charts import fill
from tableside.engine.declarations import declared_in
from tableside.engine.rules import Rule
from tableside.sheets.differences import differences, told_changes, unspoken_options
from tableside.sheets.grids import grid
from tableside.sheets.model import Block, Grid, Paragraph, Part, Ruling, Sheet
from tableside.sheets.words import capital, paragraph, unkeyed

AnyRule = Rule[..., Any]


def reference(rulebook: Rulebook) -> Sheet:
    game = rulebook.game
    sections = game.outline.sections or _by_module(game)
    changes = differences(rulebook, [rule for each in sections for rule in each.rules])
    whose = rulebook.chosen.club or ("Club rules" if changes else "By the book")
    return Sheet(
        f"{game.title} quick reference",
        f"{whose} · {game.edition}",
        game.name,
        game.theme,
        changes,
        list(_parts(rulebook, sections)),
    )


def _by_module(game: Game[Any]) -> list[Section]:
    """For a game with no outline: each module's documented rules, and then every chart."""
    modules: dict[str, list[tuple[str, AnyRule]]] = defaultdict(list)
    for rule in dict.fromkeys(declared_in(game.package, Rule)):  # type: ignore[type-abstract]
        if rule.__doc__ and not rule.name.startswith("_"):
            modules[rule.__module__].append((capital(unkeyed(rule.name.strip("_"))), rule))
    sections = [
        Section(capital(unkeyed(module.rpartition(".")[2])), *rules)
        for module, rules in modules.items()
    ]
    return [*sections, Section("Charts", *dict.fromkeys(declared_in(game.package, Chart)))]


@dataclass(frozen=True)
class _Overlay:
    """A house rule, sorted out for printing."""

    number: int
    house_rule: HouseRule[Any]
    replacements: dict[AnyRule, str]  # the paragraphs that it stands in for
    texts: list[str]  # all its other words
    grids: list[Grid]
    home: AnyRule | None  # the paragraph that it follows; with none, it comes last

    def ruling(self, *texts: str) -> Ruling:
        return Ruling(self.number, self.house_rule.title, list(texts))

    @property
    def own_part(self) -> Part:
        blocks: list[Block] = [Paragraph("", text) for text in self.texts]
        return Part(self.house_rule.title, [*blocks, *self.grids], self.number)


def _overlay(rulebook: Rulebook, number: int, printed: Sequence[AnyRule]) -> _Overlay:
    house_rule = rulebook.house_rules[number - 1]
    options = rulebook.options[house_rule.name]
    replacements = {
        change.rule: fill(rulebook, change.text(options) or house_rule.summary)
        for change in house_rule.changes
        if change.how == "replaces" and change.rule in printed
    }
    texts = house_rule.text_in(rulebook) or [house_rule.summary_in(rulebook)]
    texts = [*texts, *unspoken_options(rulebook, house_rule)]
    the_games = declared_in(rulebook.game.package, Chart)
    layouts = {each.chart: each for each in house_rule.declared(Layout)}
    charts = [c for c in dict.fromkeys(house_rule.declared(Chart)) if c not in the_games]
    homes = _homes(house_rule, printed)
    return _Overlay(
        number,
        house_rule,
        replacements,
        [text for text in texts if text not in replacements.values()],
        [grid(rulebook, layouts.get(chart) or Layout(chart)) for chart in charts],
        None if charts and len(set(homes)) > 1 else next(iter(homes), None),
    )


def _homes(house_rule: HouseRule[Any], printed: Sequence[AnyRule]) -> list[AnyRule]:
    """The paragraphs that it changes, the likeliest first; failing those, their neighbours."""
    changes = sorted(
        told_changes(house_rule), key=lambda c: (c.how != "replaces", not c.body.__doc__)
    )
    return [change.rule for change in changes if change.rule in printed] or [
        rule
        for change in changes[:1]
        for rule in printed
        if rule.__module__ == change.rule.__module__
    ][:1]


def _parts(rulebook: Rulebook, sections: Sequence[Section]) -> Iterator[Part]:
    printed = [rule for each in sections for rule in each.rules]
    overlays = [_overlay(rulebook, n + 1, printed) for n in range(len(rulebook.house_rules))]
    for section in sections:
        blocks: list[Block] = []
        for entry in section.entries:
            if isinstance(entry, Layout):
                blocks.append(grid(rulebook, entry))
            else:
                blocks += _paragraph(rulebook, *entry, overlays)
        if blocks:
            yield Part(section.title, blocks)
        # A house rule with charts of its own is a section in itself.
        yield from (each.own_part for each in overlays if each.grids and each.home in section.rules)
    homeless = [each for each in overlays if not each.home]
    if rulings := [each.ruling(*each.texts) for each in homeless if not each.grids]:
        yield Part("More house rules", [*rulings])
    yield from (each.own_part for each in homeless if each.grids)


def _paragraph(
    rulebook: Rulebook, lead: str, rule: AnyRule, overlays: Sequence[_Overlay]
) -> Iterator[Block]:
    """A base rule or its replacement, and the house rules that are at home beside it."""
    if not any(rule in each.replacements for each in overlays):
        changed_by = [
            each.number
            for each in overlays
            if any(change.rule is rule for change in told_changes(each.house_rule))
        ]
        text = fill(rulebook, paragraph(rule))
        if text.startswith(f"{lead} "):
            yield Paragraph(lead, text.removeprefix(f"{lead} "), changed_by)
        else:
            yield Paragraph(f"{lead}.", text, changed_by)
    for each in sorted(overlays, key=lambda each: rule not in each.replacements):
        texts = [each.replacements[rule]] if rule in each.replacements else []
        if each.home is rule and not each.grids:
            texts += each.texts
        if texts:
            yield each.ruling(*texts)
