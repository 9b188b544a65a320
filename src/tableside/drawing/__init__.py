"""Maps as HTML, for the play screen, the editor and a playtest's report alike."""
