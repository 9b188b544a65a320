"""How the items print on the reference sheet."""

from tableside.engine import Layout
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import ITEMS
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.views import describe

ITEMS_PRINTED = Layout(ITEMS, remark=describe, title="Items")
