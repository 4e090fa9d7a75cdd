"""For install.sh: serve a store with an installed command, and fetch all that its pages need."""

import re
import subprocess
import sys
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

LINK = re.compile(r'(?:href|src)="(/[^"#]*)|from "(\.[^"]+\.js)"')


def crawl(home):
    fetch, waiting, seen = build_opener(ProxyHandler({})).open, [home], {home}
    while waiting:
        url = waiting.pop()
        with fetch(url, timeout=60) as answer:
            body = answer.read().decode(errors="replace")
        # The single file has its modules inside it, and a card is no text.
        links = [] if url.endswith((".html", ".png")) else LINK.findall(body)
        found = {urljoin(url, page or module) for page, module in links} - seen
        waiting += [each for each in found if each.startswith(home)]
        seen |= found
    return seen


if __name__ == "__main__":
    program, store = sys.argv[1:]
    command = [program, "web", "--port", "0", "--db", store]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            seen = crawl(re.search(r"http://\S+", server.stdout.readline())[0])
        finally:
            server.terminate()
    for wanted in (r"/m/\w+$", r"\.png$", r"\.html$", r"\.js$", r"\.css$", "/check$"):
        assert any(re.search(wanted, url) for url in seen), wanted
    assert server.returncode == 0
