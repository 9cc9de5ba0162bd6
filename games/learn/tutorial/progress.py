"""How far a learner has come. A cookie holds it, so the tutorial needs no account and no row."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from django.http import HttpRequest, HttpResponse

from .course import PlaceInLesson, find, moments_of
from .lessons import LESSONS

COOKIE = "lessons"
_KEPT_FOR = timedelta(days=365)


@dataclass(frozen=True)
class Progress:
    done: frozenset[str]
    """The slugs of the lessons that were played to their last step."""
    last: PlaceInLesson | None

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        """Read the cookie: the last lesson, its step, and those done. Nonsense is passed over."""
        slug, number, *done = (request.COOKIES.get(COOKIE, "") + "..").split(".")
        return cls(frozenset(done) & frozenset(LESSONS), find(slug, number))

    def reaching(self, moment: PlaceInLesson) -> Self:
        finished = {moment.lesson.slug} if moment.ends_lesson else set()
        return type(self)(self.done | finished, moment)

    def resumes_at(self) -> PlaceInLesson | None:
        """Return the step that was left, or else the start of the first lesson not yet done."""
        if self.last and not self.last.ends_lesson:
            return self.last
        return next((moments_of(slug)[0] for slug in LESSONS if slug not in self.done), None)

    def keep(self, request: HttpRequest, response: HttpResponse) -> None:
        assert self.last
        value = ".".join([self.last.lesson.slug, str(self.last.number), *sorted(self.done)])
        secure = request.is_secure()
        response.set_cookie(COOKIE, value, _KEPT_FOR, secure=secure, httponly=True, samesite="Lax")
