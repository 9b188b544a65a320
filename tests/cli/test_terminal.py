from rich.table import Table

from tableside.cli.terminal import console


def test_markup_and_control_characters_are_shown_and_never_obeyed(capsys):
    name, table = "[red]A\x1b]0;title\x07\u202e:smile:", Table.grid()
    table.add_row(name)
    console().print(name, table)
    assert capsys.readouterr().out.split() == ["[red]A�]0;title��:smile:"] * 2
