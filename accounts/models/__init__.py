from .block import Block
from .user import MailMode, User
from .vacation import Vacation

__all__ = ["Block", "MailMode", "User", "Vacation"]
