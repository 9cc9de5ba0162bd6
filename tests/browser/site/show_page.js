// Puts a page into this document without its scripts and without painting it, which is far
// quicker than going there. Returns the page's language.
async ([address, withSheets]) => {
  async function fetched(from, headers) {
    const answer = await fetch(from, { headers });
    if (!answer.ok) throw new Error(`${from} answered ${answer.status}`);
    return new DOMParser().parseFromString(await answer.text(), "text/html");
  }

  const page = await fetched(address);
  for (const sheet of withSheets ? page.querySelectorAll("[data-source]") : []) {
    sheet.append(...(await fetched(sheet.dataset.source, { "HX-Request": "true" })).body.children);
  }
  for (const unused of page.querySelectorAll("noscript")) unused.remove();

  // The style sheets that both pages begin with stay, and so do the fonts that they define.
  const [old, wanted] = [document, page].map((each) => [...each.querySelectorAll("link[rel=stylesheet]")]);
  const isShared = (link) => link?.closest("head") && link.href === old[wanted.indexOf(link)]?.href;
  let shared = 0;
  while (isShared(wanted[shared])) shared += 1;
  for (const link of old.slice(shared)) link.remove();
  const added = wanted.slice(shared);
  const loads = added.map((link) => new Promise((done) => (link.onload = done)));
  document.head.append(...added);
  Object.assign(document.documentElement, { lang: page.documentElement.lang, style: "opacity: 0" });
  document.body.replaceWith(page.body);
  await Promise.all([...loads, ...[...document.fonts].map((font) => font.load())]);
  return document.documentElement.lang;
};
