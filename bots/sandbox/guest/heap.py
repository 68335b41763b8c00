"""Tidies the heap that every instance starts from."""

_MOST = 400_000
_SMALLEST_CHUNK = 16  # bytes; an `object()` takes one
_IN_A_ROW = 4096


def fill_holes() -> list[object]:
    """Objects to keep, which take up the small gaps that importing has left between others.

    An instance copies each page of that heap when it first writes to it. With no gaps to scatter
    them over, a bot's objects lie together on a few pages.
    """
    filler: list[object] = [None] * _MOST
    last = run = 0
    for index in range(_MOST):
        filler[index] = object()
        address = id(filler[index])
        run = run + 1 if 0 < address - last <= 4 * _SMALLEST_CHUNK else 0
        last = address
        if run == _IN_A_ROW:
            break
    return filler
