from allauth.account.models import EmailAddress

from accounts.models import User

PASSWORD = "a long way from Basel to Lodz"


def make_user(name, *, email=None, verified=True, password=PASSWORD, **fields):
    email = email or f"{name.lower()}@example.org"
    user = User.objects.create_user(name, email, password, **fields)
    EmailAddress.objects.create(user=user, email=email, verified=verified, primary=True)
    return user


def update(user, **fields):
    for name, value in fields.items():
        setattr(user, name, value)
    user.save(update_fields=fields)
