"""Animations on a clock of the test's own, so that a busy machine changes nothing."""

from games.rules import Close

_HOLD = """(() => {
    const animate = Element.prototype.animate;
    const made = [];
    Element.prototype.animate = function (...given) {
        const animation = animate.apply(this, given);
        animation.pause();
        made.push(animation);
        return animation;
    };
    const held = () => made.filter((animation) => animation.playState === "paused");
    window.runUntil = async (selector) => {
        await new Promise(requestAnimationFrame);
        let ms = 0;
        for (; held().length && !document.querySelector(selector); ms += 40) {
            for (const animation of held()) {
                animation.currentTime += 40;
                if (animation.currentTime < animation.effect.getComputedTiming().endTime) continue;
                animation.finish();
                animation.onfinish();
            }
            await scheduler.yield();
        }
        return ms;
    };
})()"""

IN_MOTION = ".is-veiled, [data-cover], .trail, .coach, .map-caption, .map-shield, #stage > *"


def hold_animations(page):
    """Allow motion, and pause each animation as it begins, on the pages that are opened next."""
    page.emulate_media(reduced_motion="no-preference")
    page.add_init_script(_HOLD)


def run_until(page, selector):
    """Let the animations run until something matches, and return it."""
    page.evaluate("selector => runUntil(selector)", selector)
    assert page.locator(selector).count(), f"The animations ended without showing {selector}."
    return page.locator(selector).first


def run_out(page):
    """Let the animations run to their end, and return how many milliseconds that was."""
    ms = page.evaluate("runUntil(':not(*)')")
    assert page.locator(IN_MOTION).count() == 0
    return ms


def first_close(record, seat):
    """Return the number of actions before a seat's first close that earns a carriage, and it."""
    events = enumerate(step.event for step in record.steps())
    return next(
        (at, event)
        for at, event in events
        if event.seat == seat and isinstance(event.action, Close) and event.carriage
    )
