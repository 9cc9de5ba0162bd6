from games.models import DueWork


def send_notice(work: DueWork) -> None:
    return None


send_digest = send_letter = send_notice
