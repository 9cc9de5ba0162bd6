"""Telling open pages and programs that something has changed.

A page watches *topics*, such as ``game:ID``. A *nudge* names a topic and holds nothing more, so
the page fetches what it shows through an ordinary view. To make a page live:

1. In `games.jobs`, say who may watch: ``TOPICS["tournament"] = may_see_tournament``.
2. Where it changes, call ``publishing.nudge(f"tournament:{pk}")``.
3. In the template, mark the part: ``<div id="standings" data-live="tournament:{{ pk }}">``.

``static/live/live.js`` lists the part's options.
"""
