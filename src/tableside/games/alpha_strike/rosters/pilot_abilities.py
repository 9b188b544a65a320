"""Special pilot abilities, by the numbers that Jeff's BattleTech Tools gives them."""

_NAMES = (
    *("Animal Mimicry", "Antagonizer", "Blood Stalker", "Cluster Hitter", "Combat Intuition"),
    *("Cross-Country", "Demoralizer", "Dodge", "Dust-Off", "Eagle's Eyes"),
    *("Environmental Specialist", "Fist Fire"),
    *(f"Float Like a Butterfly {level}" for level in range(1, 5)),
    *("Forward Observer", "Golden Goose", "Ground-Hugger", "Headhunter", "Heavy Lifter", "Hopper"),
    *("Hot Dog", "Human TRO", "Iron Will", "Jumping Jack"),
    *(f"Lucky {level}" for level in range(1, 5)),
    *("Maneuvering Ace", "Marksman", "Melee Master", "Melee Specialist", "Multi-Tasker"),
    *("Natural Grace", "Oblique Artilleryman", "Oblique Attacker", "Range Master", "Ride the Wash"),
    *("Sandblaster", "Shaky Stick", "Sharpshooter", "Slugger", "Sniper", "Speed Demon"),
    *("Stand-Aside", "Street Fighter", "Sure-Footed", "Swordsman", "Tactical Genius"),
    *("Drag Racer", "Forest Ranger", "Frogman", "Mountaineer", "Nightwalker", "Sea Monster"),
    *("Swamp Beast", "Weapon Specialist", "Wind Walker", "Zweihander", "Light Horseman"),
    *("Heavy Horse", "Foot Cavalry", "Urban Guerrilla", "Goshen Grad"),
)

PILOT_ABILITIES = {str(number): name for number, name in enumerate(_NAMES, 1)}
