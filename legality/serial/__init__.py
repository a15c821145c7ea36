"""What lanes can leave in one location when each applies one RMW, one at a time, in any order."""

from legality.serial.finals import WORK_LIMIT, SerialSet, final_values
from legality.serial.membership import Membership, find_order

__all__ = ["WORK_LIMIT", "Membership", "SerialSet", "final_values", "find_order"]
