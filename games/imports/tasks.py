from games.imports.services.uploads import forget_old_uploads


def sweep() -> None:
    forget_old_uploads()
