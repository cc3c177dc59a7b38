"""The classroom: rosters in, and responses marked into a gradebook."""

from exactcov.classroom.roster import Roster, read_roster

__all__ = ["Roster", "read_roster"]
