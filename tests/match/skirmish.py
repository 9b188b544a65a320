"""A tiny game with one of everything that the table must carry: secrets, symbols, reactions.

docs/adding-a-game.md quotes it.
"""

from pathlib import Path

from tableside.engine import (
    YES_NO,
    Armoury,
    Board,
    Chart,
    Choice,
    Demo,
    Detail,
    Dial,
    Fact,
    Field,
    Fixed,
    Force,
    FrozenMap,
    Game,
    HouseRule,
    Numbers,
    Offer,
    Option,
    Options,
    Refused,
    Review,
    Row,
    Score,
    Setup,
    Side,
    Successes,
    SymbolDie,
    Symbols,
    Track,
    UnitCard,
    UnitId,
    Value,
    action,
    option,
    query,
    recordable,
)
from tableside.engine.own_rules import RE_ROLL, Figure, Hooks, Moment, modifier


class Card(Value):
    side: str
    men: int


class Unit(Value):
    card: Fixed[Card]
    men: int


class Battle(Value):
    sides: tuple[str, ...]
    units: FrozenMap[str, Unit] = FrozenMap()
    plans: FrozenMap[str, str] = FrozenMap()
    turn: int = 1

    def with_men(self, unit, men):
        return self.but(units=self.units.set(unit, self.units[unit].but(men=max(men, 0))))


class Omen(Row):
    faces: tuple[str, ...]


CHARTS = Path(__file__).with_suffix(".toml")
NUMBERS = Numbers(CHARTS, "numbers")
OMENS = Chart(CHARTS, "omens", Omen)
COVER = Fact("cover", "{last} in cover?", bool, False, YES_NO)
HIDDEN = Fact("hidden", "{last} out of sight?", bool, False, YES_NO)
DUCK = Choice("duck", "Does {0} duck?", bool, False, YES_NO, ahead=False)


class Shot(Value):
    unit: UnitId
    target: UnitId


class Move(Value):
    unit: UnitId


class Plan(Value):
    side: str
    plan: str


class Nothing(Value):
    pass


@query
def to_hit(table, target):
    """Each man rolls a D6 to hit. Cover makes it harder."""
    covered = table.measure(COVER, target)
    return Score(NUMBERS(table, "hit")).plus(covered and NUMBERS(table, "cover"), "cover")


@recordable(lambda dice, need: "Men killed")
def volley(table, dice, need):
    """Each hit kills on 4+."""
    hits = table.attempt(Successes(dice, need.value), "To hit", need)
    return table.roll(Successes(hits, 4), "To kill")


@action
def shoot(table, battle, shot: Shot):
    if not battle.units[shot.target].men:
        raise Refused(f"{shot.target} is gone.")
    if table.measure(HIDDEN, shot.unit, shot.target):
        raise Refused(f"{shot.target} cannot be seen.")
    killed = volley(table, battle.units[shot.unit].men, to_hit(table, shot.target))
    table.note(f"{shot.target} loses {killed}.")
    return battle.with_men(shot.target, battle.units[shot.target].men - killed)


@action
def snipe(table, battle, shot: Shot):
    hit = table.passes(2, "To snipe")
    ducks = table.choose(DUCK, battle.units[shot.target].card.side, shot.target)
    return battle.with_men(shot.target, battle.units[shot.target].men - (hit and not ducks))


@action
def move(table, battle, order: Move):
    table.moved(order.unit)
    table.note(f"{order.unit} moves.")
    return battle


@action
def plot(table, battle, order: Plan):
    table.note(f"The plan is {order.plan}.", secret=order.side)
    return battle.but(plans=battle.plans.set(order.side, order.plan))


@action
def read_omens(table, battle, _: Nothing):
    die = SymbolDie("red", OMENS.row(table, "red").faces)
    table.roll(Symbols((die, die)), "Omens")
    return battle


@action
def end_turn(table, battle, _: Nothing):
    table.note(f"Turn {battle.turn} ends.")
    return battle.but(turn=battle.turn + 1)


HOOKS = Hooks(
    [
        Figure(
            "to-hit",
            "rolling to hit",
            to_hit,
            roles=(),
            effects=(modifier("the number needed"), RE_ROLL),
            moment=lambda table, target: Moment(units=()),
        )
    ]
)


class Keenness(Options):
    bonus: int = option(1, "Bonus", low=1, high=2)


keen_eyes = HouseRule("keen-eyes", title="Keen eyes", summary="Shots hit more.", options=Keenness)


@keen_eyes.adjusts(to_hit)
def keener(table, need, target):
    """Every shot needs {bonus} less."""
    return need.plus(-keen_eyes.options(table).bonus, "keen")


def force(name, **men):
    units = [{"name": unit, "men": count} for unit, count in men.items()]
    return Force(game="skirmish", name=name, units=units)


NORTH, SOUTH = force("Northerners", Archers=4, Slingers=3), force("Southerners", Pikes=6, Scouts=2)
SETUP = Setup(
    game="skirmish", sides=[Side(name="North", forces=[NORTH]), Side(name="South", forces=[SOUTH])]
)


class Recruit(Value):
    """A unit as a force file writes it."""

    name: str
    men: int


class Barracks(Armoury):
    def read(self, document):
        return None

    def review(self, table, force):
        recruits = (table.rulebook.read_unit(Recruit, unit)[0] for unit in force.units)
        return Review(points=sum(recruit.men for recruit in recruits))

    def summary(self, table, unit):
        return f"{unit['men']} men"

    def unit_fields(self, table):
        return (Field("name", "Name", "text"), Field("men", "Men", "number", value=1, low=1))

    def catalogue(self):
        return NORTH

    def bundled(self):
        return [NORTH, SOUTH, force("Reserves", Riders=2)]


class Skirmish(Game):
    name, title, edition, theme = "skirmish", "Skirmish", "For tests", "#444a77"
    package = __name__
    battle_type = Battle
    house_rules = (keen_eyes,)
    armoury = Barracks()

    def demos(self):
        return [Demo(title="The ford", blurb="Four units.", setup=SETUP)]

    def begin(self, table, sides, scenario):
        return Battle(sides)

    def enlist(self, table, battle, side, force):
        new = {each["name"]: Unit(Card(side, each["men"]), each["men"]) for each in force.units}
        return battle.but(units=FrozenMap({**battle.units, **new}))

    def board(self, table, battle, seen_by):
        cards = tuple(
            UnitCard(name, u.card.side, "Foot", tracks=(Track("Men", u.men, u.card.men),))
            for name, u in battle.units.items()
        )
        plans = tuple(Detail(side, plan) for side, plan in battle.plans.items() if side in seen_by)
        return Board(f"Turn {battle.turn}", "Anyone may act.", (), cards, notices=plans)

    def offers(self, table, battle, unit):
        if unit is None:
            plots = [
                Offer(
                    "plot",
                    "Plan an ambush",
                    side,
                    FrozenMap(side=side, plan="ambush"),
                    instant=True,
                )
                for side in battle.sides
            ]
            omens = Offer("read-omens", "Read omens", None, instant=True)
            return [Offer("end-turn", "End turn", None, instant=True), omens, *plots]
        side, own = battle.units[unit].card.side, FrozenMap(unit=unit)
        foes = tuple(
            Option(name, name, blocked=None if each.men else "Gone.")
            for name, each in battle.units.items()
            if each.card.side != side
        )
        target = (Field("target", "Target", "unit", foes),)
        blocked = None if battle.units[unit].men else f"{unit} is gone."
        return [
            Offer("shoot", "Shoot", side, own, target, blocked),
            Offer("snipe", "Snipe", side, own, target, blocked),
            Offer("move", "Move", side, own, blocked=blocked, odds=False),
        ]

    def dials(self, table, battle, unit):
        if unit is None:
            turn = Field("turn", "Turn", "number", value=battle.turn, low=1)
            return [Dial(turn, lambda table, battle, turn: battle.but(turn=turn))]
        held = battle.units[unit]
        men = Field("men", "Men", "number", value=held.men, low=0, high=held.card.men)
        return [Dial(men, lambda table, battle, men: battle.with_men(unit, men))]

    def faults(self, table, battle):
        return iter(())

    def situation(self, table, data):
        """With no units of its own, a situation is the demo's."""
        units = {
            each["name"]: Unit(Card(each["side"], each["men"]), each["men"])
            for each in data.get("units", ())
        }
        sides = tuple(dict.fromkeys(unit.card.side for unit in units.values()))
        return Battle(sides, FrozenMap(units)) if units else self.set_up(table, SETUP)

    def subjects(self, battle):
        return dict.fromkeys(battle.units, "units")

    def measures(self, table, battle, subject):
        return {"men": str(battle.units[subject].men)}


def install(folder):
    """Make `folder`, once on the path, hold this game as an installed package would."""
    info = folder / "skirmish-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: skirmish\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[tableside.games]\nskirmish = {__name__}:Skirmish\n")
    return folder
