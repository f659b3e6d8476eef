"""One round of `make chaos`: every kind of fault, on fewer sessions."""

from benchmarks.chaos.storm import broken_promises, two_of_each


def test_no_fault_loses_doubles_stalls_or_changes_anything(kafka, mongodb, tmp_path):
    try:
        with two_of_each(tmp_path, {}, (kafka, mongodb)) as platform:
            assert broken_promises(platform, sessions=4, rounds=1, seed=1, overlapping=2) == {}
    finally:
        # They are shared, and a failure may have come in mid-outage.
        kafka.start()
        mongodb.start()
