"""The web app for tests: in this process through Flask's client, or as `porteira serve`."""

import html
import re
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from time import sleep

from porteira.web.app import create_app
from porteira.web.site import Site

PORT = 8750


def words(response):
    """A page's text, without its tags."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


class Visitor:
    """A browser that has opened the printed address. It follows redirects, and uses no socket."""

    def __init__(self, settings, **options):
        self.site = Site(settings, PORT, **options)
        self.app = create_app(self.site)
        self.app.config["SERVER_NAME"] = f"127.0.0.1:{PORT}"
        self.client = self.app.test_client()
        self.client.get(self.site.address)

    def get(self, address, **options):
        return self.client.get(address, **{"follow_redirects": True, **options})

    def post(self, address, fields=None, **options):
        data = {"csrf_token": self.site.form_token, **(fields or {})}
        return self.client.post(address, data=data, **{"follow_redirects": True, **options})

    def finish_job(self):
        """Wait for the newest job, and return it."""
        while self.site.jobs.running:
            sleep(0.05)
        return list(self.site.jobs.by_key.values())[-1]


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen
    address: str

    @property
    def origin(self):
        return self.address.partition("/?")[0]


@contextmanager
def serving(home, *options):
    command = home.command("serve", "--port", "0", "--no-browser", *options)
    with subprocess.Popen(
        command, env=home.environment(), cwd=home.path, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield Server(process, process.stdout.readline().strip())
        finally:
            process.terminate()
