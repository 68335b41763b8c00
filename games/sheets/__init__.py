"""Score sheets: bytes in; rounds, how they were read, questions and problems out.

Start at `games.sheets.read.read_sheet`. Nothing here knows Django.
"""
