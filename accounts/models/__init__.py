from .block import Block
from .token import ApiToken
from .user import MailMode, User
from .vacation import Vacation

__all__ = ["ApiToken", "Block", "MailMode", "User", "Vacation"]
