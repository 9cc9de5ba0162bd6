"""Turning an admin's Markdown into HTML that is safe to show."""

from django.utils.safestring import SafeString

# No picture is among them, since no page loads anything from another host.
_TAGS = {
    *("p", "br", "hr", "blockquote", "pre", "code", "a", "b", "strong", "i", "em", "s"),
    *("h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td"),
}
_ATTRIBUTES = {"*": set(), "a": {"href", "title"}, "ol": {"start"}}
_SCHEMES = {"http", "https", "mailto", "tel"}


def to_html(text: str) -> SafeString:
    """Render Markdown, keeping line breaks as a postal address needs them, and sanitise it."""
    # Imported here, since they would otherwise slow down the start of every command.
    import nh3
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    tokens = markdown.parse(text)
    for token in tokens:
        if token.tag == "h1":  # The page has its own.
            token.tag = "h2"
    html = markdown.renderer.render(tokens, markdown.options, {})
    return SafeString(nh3.clean(html, tags=_TAGS, attributes=_ATTRIBUTES, url_schemes=_SCHEMES))
