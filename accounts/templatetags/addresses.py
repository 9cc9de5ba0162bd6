"""The filter ``readable_address``, which shows a stored address as its owner writes it."""

from django import template

from accounts.addresses import readable_address

register = template.Library()
register.filter(readable_address)
