"""Times `Judge.score` over the rows on standard input, in a fresh process.

It uses only the first release's public names, so that it runs on any release.
"""

import json
import sys
import time
from pathlib import Path

from jasocial import Judge

if __name__ == "__main__":
    rows = json.load(sys.stdin)
    judge = Judge(*sys.argv[1:])
    judge.score("準備の文です。", role_pair="employee_to_boss", situation="準備を伝える。")
    seconds = []
    for row in rows:
        start = time.process_time()
        judge.score(**row)
        seconds.append(time.process_time() - start)
    # Not getrusage, whose peak a child inherits from its parent.
    peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    json.dump({"seconds": seconds, "megabytes": peak}, sys.stdout)
