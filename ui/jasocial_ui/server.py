"""Serving the pages."""

from pathlib import Path

from streamlit.web import bootstrap

from jasocial.record import Record

LOOPBACK = "127.0.0.1"
OPTIONS = {
    "browser.gatherUsageStats": False,
    "server.headless": True,
    "server.fileWatcherType": "none",
    # Megabytes from a browser: past this Streamlit drops the message, and no page can say why.
    "server.maxWidgetStateSize": 8,
    # A traceback could name a run folder, and so a model.
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "logger.hideWelcomeMessage": True,
    "logger.enableRich": False,
    "logger.level": "warning",
    "runner.magicEnabled": False,
    # A full collection after every look for new grades would cost more than the look.
    "runner.postScriptGC": False,
    "theme.base": "light",
    "theme.primaryColor": "#1f4e79",
    "theme.textColor": "#1c2430",
    "theme.font": '"Source Sans", "Hiragino Sans", "Yu Gothic UI", "Noto Sans CJK JP", sans-serif',
}


class Site(Record):
    """What the pages show: a gateway's public routes, or else run folders."""

    gateway: str | None = None
    """The gateway's URL."""
    runs: tuple[Path, ...] = ()
    """Run folders, or folders of them."""
    reveal: bool = False
    """Whether runs go by their models' names."""
    judge: Path | None = None
    """The judge folder that tries a mail; by default the shipped one."""


def serve(site: Site, *, host: str, port: int) -> None:
    """Serve until interrupted."""
    options = {**OPTIONS, "server.address": host, "server.port": port}
    if not site.gateway:
        # Or a web page could read the mails, by pointing a name of its own at this machine.
        options["server.allowedHosts"] = [LOOPBACK, "localhost"]
    bootstrap.load_config_options(options)
    bootstrap.run(str(Path(__file__).with_name("app.py")), False, [site.model_dump_json()], options)
