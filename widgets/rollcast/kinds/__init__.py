"""The kinds of scene: how the check, the chase and the tally are shown, and the whole of the story and the fight."""
