"""What the hub asks the database every few seconds, for all of its streams at once."""

from collections.abc import Collection, Mapping

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import ApiToken, User
from games.models import Game

from .streams import SignIn
from .summary import UNFINISHED, Summary, read_summaries


def missed_changes(
    known: Mapping[str, Summary], watched: Collection[str]
) -> tuple[list[Summary], set[str]]:
    """Return the games that are newer than is known, and the ids of known ones that are gone.

    It looks at those that are known, watched or unfinished.
    """
    revisions = dict(Game.objects.filter(status__in=UNFINISHED).values_list("pk", "revision"))
    if others := {*known, *watched} - revisions.keys():
        revisions.update(Game.objects.filter(pk__in=others).values_list("pk", "revision"))
    newer = [pk for pk, now in revisions.items() if pk not in known or known[pk].revision < now]
    return list(read_summaries(newer)), known.keys() - revisions.keys()


def lapsed(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Return those whose user is suspended, or whose password, session or token has gone."""
    users = User.objects.filter(pk__in={each.user_id for each in sign_ins}, is_active=True)
    passwords = dict(users.values_list("pk", "password"))
    keys = {each.session_key for each in sign_ins if each.session_key}
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    tokens = ApiToken.objects.filter(pk__in={each.token_id for each in sign_ins if each.token_id})
    valid_keys = set(sessions.values_list("pk", flat=True))
    valid_tokens = set(tokens.values_list("pk", flat=True))

    def holds(each: SignIn) -> bool:
        if each.token_id:
            return each.token_id in valid_tokens and each.user_id in passwords
        return each.session_key in valid_keys and passwords.get(each.user_id) == each.password_hash

    return {each for each in sign_ins if not holds(each)}
