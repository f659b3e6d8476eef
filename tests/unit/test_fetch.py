import pytest

from jasocial_infra import fetch

FAILS = "echo '[ERROR] Could not transfer artifact'; echo '[ERROR] [Help 1]'; exit 1"
WORKS = "echo whole > $folder/kafka.jar"


@pytest.fixture
def maven(tmp_path, monkeypatch):
    """Sets what `mvn` does after it has begun to fill the folder."""
    monkeypatch.setattr(fetch, "user_cache_path", lambda *args, **kwargs: tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")

    def script(rest):
        (tmp_path / "mvn").write_text(
            "#!/bin/sh\nfor word; do case $word in -DoutputDirectory=*) folder=${word#*=};; esac; done\n"
            f'mkdir -p "$folder"\n{rest}\n'
        )
        (tmp_path / "mvn").chmod(0o755)

    return script


def test_a_failed_download_is_one_sentence_with_its_cause(maven):
    maven(FAILS)
    with pytest.raises(fetch.DownloadError, match=r"^could not download Kafka.*transfer artifact$"):
        fetch.kafka_jars()


def test_half_a_download_is_never_used(maven):
    maven(f"touch $folder/half.jar; {FAILS}")
    with pytest.raises(fetch.DownloadError):
        fetch.kafka_jars()
    maven(WORKS)
    assert [jar.name for jar in fetch.kafka_jars().glob("*.jar")] == ["kafka.jar"]


def test_a_whole_download_needs_no_network_again(maven):
    maven(WORKS)
    fetch.kafka_jars()
    maven(FAILS)
    assert (fetch.kafka_jars() / "kafka.jar").read_text() == "whole\n"
