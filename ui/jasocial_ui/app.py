"""The script that Streamlit runs for every change on a page."""

import sys

from jasocial_ui.screens.frame import draw
from jasocial_ui.server import Site

draw(Site.model_validate_json(sys.argv[1]))
