"""Times `Judge.score` over the rows on standard input, in a fresh process.

It uses only the first release's public names, so that it runs on any release.
"""

import json
import resource
import sys
import time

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
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    json.dump({"seconds": seconds, "megabytes": peak}, sys.stdout)
