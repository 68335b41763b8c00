from games.imports.services.uploads import forget_old_uploads
from games.services.holdings import erase_the_abandoned


def sweep() -> None:
    forget_old_uploads()
    erase_the_abandoned()
