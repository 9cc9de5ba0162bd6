import os

import django

from thurnsite.web.handler import WSGIHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "thurnsite.settings")
django.setup(set_prefix=False)

application = WSGIHandler()
