"""Store each name's key and each address in the one spelling that is now looked up.

A row whose new spelling is taken keeps its old one, under which it is still found.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from accounts.addresses import clean_address
from accounts.text import fold_name


def fold_punctuation_in_names(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    for pk, name, old_key in list(users.order_by("pk").values_list("pk", "username", "name_key")):
        key = fold_name(name)
        if key != old_key and not users.filter(name_key=key).exists():
            users.filter(pk=pk).update(name_key=key)


def put_domains_in_ascii(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    addresses = apps.get_model("account", "EmailAddress").objects.using(editor.connection.alias)
    for old in set(addresses.values_list("email", flat=True)):
        try:
            new = clean_address(old)
        except ValueError:
            continue
        if new != old and not addresses.filter(email=new).exists():
            addresses.filter(email=old).update(email=new)
            users.filter(email=old).update(email=new)
            # A refusal stays behind: it may have come from the wrong domain.


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_idle_guests"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [
        migrations.RunPython(fold_punctuation_in_names, migrations.RunPython.noop),
        migrations.RunPython(put_domains_in_ascii, migrations.RunPython.noop),
    ]
