from django.db import models
from django.utils import timezone

from accounts.models import User

from .game import Game


class ChatMessage(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="chat")
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    text = models.CharField(max_length=500)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.author}: {self.text}"
