"""The host's admin. It shows no secret, and changes a game only as the site itself would."""

from accounts.models import User
from games.models import ChatMessage, DueWork, Game, Incident

from .base import AdminSite
from .games import ChatAdmin, GameAdmin
from .users import UserAdmin
from .work import DueWorkAdmin, IncidentAdmin

site = AdminSite()
site.register(User, UserAdmin)
site.register(Game, GameAdmin)
site.register(ChatMessage, ChatAdmin)
site.register(DueWork, DueWorkAdmin)
site.register(Incident, IncidentAdmin)
