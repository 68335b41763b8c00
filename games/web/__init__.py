"""What the pages of every app share. Nothing here knows of groups, bots or tournaments."""
