"""The Play and Records tabs: a game in progress, or a recorded one."""
