"""Where one thread's time goes: in the encoder, or around it."""

import time
from typing import Any
from unittest.mock import patch

from benchmarks.speed.workload import Figures, Workload
from jasocial.judge import Judge
from jasocial.layers.encoder import Encoder


def measure(workload: Workload) -> Figures:
    mails, run, calls = workload.mails, Encoder._run, []

    def timed(*arguments: Any) -> Any:
        start = time.thread_time()
        result = run(*arguments)
        calls.append(time.thread_time() - start)
        return result

    with patch.object(Encoder, "_run", timed):
        judge = Judge(workload.judge)
        start = time.thread_time()
        for mail in mails:
            judge.score(
                mail.text, role_pair=mail.role_pair, purpose=mail.purpose, situation=mail.situation
            )
        whole = time.thread_time() - start
    sentences = sum(len(mail.sentences) for mail in mails)
    characters = sum(len(mail.text) for mail in mails) / len(mails)
    yield "mails", f"{len(mails)}: {sentences} sentences, {characters:.0f} characters a mail"
    yield "Judge.score", f"{whole / len(mails) * 1e3:.1f} ms of CPU a mail"
    yield "encoder calls", f"{len(calls)}, {sum(calls) / len(calls) * 1e3:.2f} ms each"
    yield "outside the encoder", f"{1 - sum(calls) / whole:.0%}"
