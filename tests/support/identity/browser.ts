/**
 * Signs in as `account` without a browser, from an authorization URL. Returns the URL that the
 * provider sends the browser back to, unvisited.
 */
export async function walk(authorizationUrl: string | URL, account: string): Promise<URL> {
  let url = new URL(authorizationUrl);
  const { origin } = url;
  const cookies = new Map<string, string>();
  let form: URLSearchParams | undefined;
  for (let steps = 0; url.origin === origin; steps++) {
    const response = await fetch(url, {
      method: form ? "POST" : "GET",
      body: form,
      redirect: "manual",
      headers: { Cookie: [...cookies.values()].join("; ") },
    });
    for (const cookie of response.headers.getSetCookie()) {
      cookies.set(cookie.slice(0, cookie.indexOf("=")), cookie.slice(0, cookie.indexOf(";")));
    }
    const text = await response.text();
    if (response.status >= 400 || steps > 12) throw new Error(`The provider said: ${text}`);
    const location = response.headers.get("Location");
    form = location ? undefined : new URLSearchParams({ account });
    url = new URL(location ?? url, url);
  }
  return url;
}
