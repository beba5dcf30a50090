"""The entry point, in both of the processes that a bridge script is run as."""

from __future__ import annotations

import json
import os
import sys

from oprig_bridge.bridge import Bridge
from oprig_bridge.replay import replay
from oprig_bridge.supervisor import HANDOVER_VARIABLE, supervise
from oprig_bridge.worker import work


def serve(bridge: Bridge) -> None:
    """Talks to the launcher on standard input and output until it hangs up.

    If the script's last arguments are `--replay FILE`, it runs that saved request instead.
    """
    if not isinstance(bridge, Bridge):
        raise TypeError("serve() takes an instance of a Bridge, as in serve(MyDevice())")
    if sys.argv[-2:-1] == ["--replay"]:
        sys.exit(replay(bridge, sys.argv[-1]))
    handover = os.environ.pop(HANDOVER_VARIABLE, None)
    if handover is None:
        supervise()
    else:
        work(bridge, json.loads(handover))
