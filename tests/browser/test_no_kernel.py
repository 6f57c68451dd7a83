"""A notebook that is read without its kernel shows each widget's summary, and no error or blank."""

from nbconvert import HTMLExporter

from rollcast import ChaseTrack, DifficultyDial
from support.saved_notebook import DIAL, READABLE, notebook_of

NAME = 'Šárka "</style><b>\\'


def test_an_exported_page_shows_the_summaries_with_or_without_widget_state(new_page):
    dial, track = DifficultyDial(skill=7), ChaseTrack(fugitive=NAME)
    page = new_page()
    page.set_content(HTMLExporter().from_notebook_node(notebook_of(dial, track, kept=[track]))[0])
    chase = f"Chase: {NAME}, pursued by Pursuer (10 m). Terrain: Street."
    assert page.locator(".jp-OutputArea-output").evaluate_all(READABLE) == [DIAL, chase]
