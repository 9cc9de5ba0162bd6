from . import account, history, lobby, mail, table

urlpatterns = [
    *lobby.urlpatterns,
    *table.urlpatterns,
    *history.urlpatterns,
    *account.urlpatterns,
    *mail.urlpatterns,
]
