"""Headless Chromium that reaches only loopback, and people using their PDS's own pages in it."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright
from yarl import URL

from tests.support.bluesky import PATIENCE

# Unlike Playwright's routes, these also catch redirects and the browser's own requests.
_LOOPBACK_ONLY = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
# The page admits only the hinted account. Without the hint it is like a PDS that ignores them.
_FORGET_HINT = """{
  let data
  Object.defineProperty(window, '__authorizeData', {
    get: () => data,
    set: (given) => { data = { ...given, loginHint: undefined } },
  })
}"""


class Browser:
    def __init__(self, chromium):
        self._chromium = chromium

    async def page(self, **options):
        """Open a page that shares no cookies. `options` are those of Playwright's `new_context`."""
        context = await self._chromium.new_context(**{"locale": "en-US"} | options)
        context.set_default_timeout(PATIENCE * 1000)
        return await context.new_page()


@asynccontextmanager
async def open_browser():
    program = shutil.which("chromium")
    assert program, "these tests need chromium on the PATH"
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program, args=_LOOPBACK_ONLY) as chromium,
    ):
        yield Browser(chromium)


async def press_sign_in(page, link):
    """Open the bot's link, and go on to the PDS."""
    await page.goto(link)
    await page.get_by_role("button", name="Sign in at your server").click()
    await page.locator("input[name=username]").wait_for()


async def consent(page, account, *, allow=True):
    """Answer the authorization page as `account`, whoever it asks for, and wait to be sent back."""
    await _sign_in(page, account)
    await page.get_by_role("button", name="Authorize" if allow else "Deny access").click()
    pds = URL(account.network.pds).origin()
    await page.wait_for_url(lambda url: URL(url).origin() != pds)


async def revoke_grant(browser, account):
    """Revoke the one grant that `account` has given, on its PDS's account pages."""
    page = await browser.page()
    await page.goto(f"{account.network.pds}/account")
    await page.get_by_role("button", name="Sign in").click()
    await _sign_in(page, account)
    await page.locator("a[href$='/apps']").first.click()
    await page.get_by_role("button", name="Details").click()
    async with page.expect_response("**/revoke-oauth-session") as revoked:
        await page.get_by_role("button", name="Revoke access").click()
    assert (await revoked.value).ok
    await page.context.close()


async def _sign_in(page, account):
    username = page.locator("input[name=username]")
    if await username.input_value() not in ("", account.handle):
        await page.add_init_script(_FORGET_HINT)
        await page.reload()
    if await username.is_editable():
        await username.fill(account.handle)
    await page.locator("input[name=password]").fill(account.password)
    await page.get_by_role("button", name="Sign in").click()
