const LONGEST_WAIT_MS = 20_000;

// Posts as htmx would, so that an expired sign-in leads to the sign-in page and back.
export async function request(url, body) {
  const headers = { "HX-Request": "true", "HX-Current-URL": location.href };
  const options = body ? { method: "POST", body, keepalive: true } : {};
  try {
    const response = await fetch(url, { headers, signal: AbortSignal.timeout(LONGEST_WAIT_MS), ...options });
    const signIn = response.headers.get("HX-Redirect");
    if (signIn) location.assign(signIn);
    const isExplained = !signIn && (response.ok || [422, 429].includes(response.status));
    return { ok: response.ok && !signIn, text: isExplained ? await response.text() : "" };
  } catch {
    return { ok: false, text: "" };
  }
}
