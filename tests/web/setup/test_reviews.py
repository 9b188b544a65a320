from tableside.engine.game.registry import find_game


def test_a_review_counts_the_units_once(client):
    force = find_game("alpha-strike").armoury.bundled()[0]
    review = client.post("/new/alpha-strike/review", data={"force.0": f"bundled-{force.name}"}).text
    assert f"{len(force.units)} units, " in review
    assert "Units:" not in review
